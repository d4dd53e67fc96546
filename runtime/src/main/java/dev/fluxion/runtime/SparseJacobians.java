package dev.fluxion.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds and uses the pattern for one call of {@code fSparseJacobian}. For generated code only. */
public final class SparseJacobians {
  private final Jacobians passes;
  private final String method;

  /** A pass in which each tangent is the label of a set of inputs. */
  @FunctionalInterface
  public interface Search {
    /** Returns the value, and then the labels of its elements. */
    double[][] run(@Nullable Object[] labels, IndexSets sets) throws Throwable;
  }

  /** Takes what tells the method from all others. */
  public SparseJacobians(Jacobians passes, String method) {
    this.passes = passes;
    this.method = method;
  }

  /** Runs the method once to find its pattern, and colours that. */
  public SparsityPattern find(Search search) {
    IndexSets sets = new IndexSets(passes.layout.size());
    CompressedRows matrix =
        sets.rows(passes.push(labels -> search.run(labels, sets), 1, lane -> sets.singletons())[0]);
    if (passes.seedsItself()) {
      return pattern(matrix, false, Colouring.distinct(matrix.rows()));
    }
    CompressedRows transposed = matrix.transposed();
    // A row's entries all need colours of their own, so the longest bounds what columns can
    // achieve.
    int leastByColumns = passes.cost(matrix.longestRow(), true);
    int leastByRows = passes.cost(transposed.longestRow(), false);
    boolean byColumns = leastByColumns <= leastByRows;
    Colouring likely =
        byColumns ? Colouring.of(matrix, transposed) : Colouring.of(transposed, matrix);
    int cost = passes.cost(likely.count, byColumns);
    if (cost > Math.max(leastByColumns, leastByRows)) {
      Colouring other =
          byColumns ? Colouring.of(transposed, matrix) : Colouring.of(matrix, transposed);
      if (passes.cost(other.count, !byColumns) < cost) {
        return pattern(matrix, !byColumns, other);
      }
    }
    return pattern(matrix, byColumns, likely);
  }

  private SparsityPattern pattern(CompressedRows matrix, boolean byColumns, Colouring colouring) {
    return new SparsityPattern(method, passes.layout, matrix, byColumns, colouring, passes.width);
  }

  /**
   * Returns the value, a matrix for each input, and the pattern.
   *
   * @param writesInputs whether the method may write an input, and so its tangent
   * @param names those of the inputs
   * @throws IllegalArgumentException if the pattern can be seen not to fit
   */
  public @Nullable Object[] evaluate(
      SparsityPattern pattern, boolean writesInputs, String... names) {
    requireFit(pattern, List.of(names));
    double[] values = new double[pattern.entries()];
    int colours = pattern.colours();
    for (int pass = 0; pass < Jacobians.passes(colours, passes.width); pass++) {
      int first = pass * passes.width;
      double[][] products = products(pattern, first, writesInputs);
      if (passes.value().length != pattern.outputs) {
        throw misfit(
            "it has " + pattern.outputs + " outputs, but the result has " + passes.value().length);
      }
      for (int colour = first; colour < Math.min(colours, first + passes.width); colour++) {
        int stray = pattern.recovery.stray(colour, products[colour - first]);
        if (stray >= 0) {
          throw misfit("it lacks an entry in "
              + (pattern.byColumns ? "row " + stray : column(stray, names)));
        }
      }
      pattern.recovery.read(pass, products, values);
    }
    return pattern.results(passes.value(), values);
  }

  private double[][] products(SparsityPattern pattern, int first, boolean writesInputs) {
    int[] colours = pattern.colouring.colours;
    return pattern.byColumns
        ? passes.push(lane -> pattern.seed(first + lane, writesInputs))
        : passes.pull(row -> row < colours.length ? colours[row] - first : -1);
  }

  private void requireFit(SparsityPattern pattern, List<String> names) {
    if (!pattern.method.equals(method)) {
      throw misfit("it was found for " + pattern.method);
    }
    for (int input = 0; input < names.size(); input++) {
      if (!pattern.layout.hasShape(input, passes.layout)) {
        throw misfit(names.get(input) + " had another shape where it was found");
      }
    }
  }

  private String column(int column, String[] names) {
    int input = 0;
    while (passes.layout.start(input + 1) <= column) {
      input++;
    }
    return "column " + (column - passes.layout.start(input)) + " of " + names[input];
  }

  private IllegalArgumentException misfit(String reason) {
    return new IllegalArgumentException(
        "The pattern does not fit this call of %s: %s. Call without a pattern to find a new one."
            .formatted(passes.reruns.method, reason));
  }
}
