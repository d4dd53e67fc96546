package dev.fluxion.runtime;

import dev.fluxion.runtime.Finding.Verdict;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The result of testing a derivative against finite differences.
 *
 * <pre>{@code
 * GradCheck.gradient(v -> Model.loss(v, bias), w, ModelGrad.loss(w, bias).dW()).assertPassed();
 * }</pre>
 *
 * <p>A point, a result or a derivative is a {@code Double}, a {@code Float}, or an array, list or record
 * of such things. Whatever else it holds stays as it is. The function runs many times, each time on a
 * copy of the point, which it may overwrite. What it throws at the point itself is passed on.
 *
 * <p>Each method throws {@link IllegalArgumentException} if there are no numbers to check, or if a
 * derivative has too many or too few.
 */
public final class GradCheck {
  /** A function to take differences of. */
  @FunctionalInterface
  public interface Subject<X, Y> {
    /** Returns the result at a point. */
    Y apply(X x) throws Exception;
  }

  /**
   * One number of a derivative, beside its finite difference.
   *
   * @param input such as {@code x[2]} or {@code x.bias}, or {@code direction} for a JVP
   * @param output such as {@code f} or {@code f[1]}
   * @param estimated NaN where there is no finite difference
   * @param error the difference of the two numbers, relative to the larger
   */
  public record Comparison(
      String input, String output, double claimed, double estimated, double error) {}

  private final Comparison worst;
  private final int compared;
  private final int wrong;
  private final int undecided;
  private final boolean passed;

  private GradCheck(List<Finding> findings, Leaves point, Leaves result) {
    Finding finding = findings.stream()
        .max(Comparator.comparing(Finding::verdict)
            .thenComparing(f -> f.to() - f.from() == 1)
            .thenComparingDouble(Finding::badness))
        .orElseThrow();
    String input = finding.from() == finding.to() ? "direction" : "x" + point.path(finding.from());
    worst = new Comparison(
        finding.to() - finding.from() > 1 ? input + " to x" + point.path(finding.to() - 1) : input,
        "f" + result.path(finding.output()),
        finding.claimed(),
        finding.estimated(),
        finding.error());
    compared = findings.size();
    wrong = count(findings, Verdict.WRONG);
    undecided = count(findings, Verdict.UNKNOWN) + count(findings, Verdict.KINK);
    passed = wrong == 0 && finding.verdict() != Verdict.UNKNOWN;
  }

  private static int count(List<Finding> findings, Verdict verdict) {
    return (int)
        findings.stream().filter(finding -> finding.verdict() == verdict).count();
  }

  /** Checks the gradient of a function that gives one number. */
  public static <X> GradCheck gradient(Subject<X, ? extends Number> f, X x, X gradient) {
    return byInput(f, x, gradient, "gradient");
  }

  /**
   * Checks a Jacobian, or a Hessian if {@code f} gives the gradient.
   *
   * @param jacobian for each number of the result in turn, its derivative by each number of the point
   */
  public static <X> GradCheck jacobian(Subject<X, ?> f, X x, Object jacobian) {
    return byInput(f, x, jacobian, "jacobian");
  }

  private static <X> GradCheck byInput(Subject<X, ?> f, X x, Object derivative, String name) {
    Leaves point = nonEmpty(x, "x");
    Leaves result = resultAt(f, point);
    double[] claimed =
        numbers(derivative, name, (long) point.numbers.length * result.numbers.length);
    Examination examination =
        new Examination(flat(f, point, result), point, result.numbers, hasFloats(point, result));
    return new GradCheck(examination.byInput(claimed), point, result);
  }

  /** Checks a tangent, or a Hessian-vector product if {@code f} gives the gradient. */
  public static <X, Y> GradCheck jvp(Subject<X, Y> f, X x, X direction, Y tangent) {
    Leaves point = nonEmpty(x, "x");
    Leaves result = resultAt(f, point);
    Examination examination =
        new Examination(flat(f, point, result), point, result.numbers, hasFloats(point, result));
    List<Finding> findings = examination.along(
        numbers(direction, "direction", point.numbers.length),
        numbers(tangent, "tangent", result.numbers.length));
    return new GradCheck(findings, point, result);
  }

  /** Checks the adjoint that a VJP or a pullback gives for a seed. */
  public static <X, Y> GradCheck vjp(Subject<X, Y> f, X x, Y seed, X adjoint) {
    Leaves point = nonEmpty(x, "x");
    Leaves result = resultAt(f, point);
    double[] weights = numbers(seed, "seed", result.numbers.length);
    UnaryOperator<double[]> weigh = outputs -> new double[] {
      IntStream.range(0, weights.length)
          .mapToDouble(i -> Partials.times(weights[i], outputs[i]))
          .sum()
    };
    UnaryOperator<double[]> function = flat(f, point, result);
    Examination examination = new Examination(
        inputs -> weigh.apply(function.apply(inputs)),
        point,
        weigh.apply(result.numbers),
        hasFloats(point, result));
    return new GradCheck(
        examination.byInput(numbers(adjoint, "adjoint", point.numbers.length)),
        point,
        new Leaves(0.0));
  }

  private static boolean hasFloats(Leaves point, Leaves result) {
    return !point.floats.isEmpty() || !result.floats.isEmpty();
  }

  private static Leaves nonEmpty(Object tree, String name) {
    Arguments.requireNonNull(tree, name);
    Leaves leaves = new Leaves(tree);
    if (leaves.numbers.length == 0) {
      throw new IllegalArgumentException(
          "%s is a %s, and has no doubles or floats in arrays, lists or records."
              .formatted(name, tree.getClass().getSimpleName()));
    }
    return leaves;
  }

  private static double[] numbers(Object tree, String name, long expected) {
    double[] numbers = nonEmpty(tree, name).numbers;
    if (numbers.length != expected) {
      throw new IllegalArgumentException(
          "%s has %s numbers, but must have %s.".formatted(name, numbers.length, expected));
    }
    return numbers;
  }

  @SuppressWarnings("unchecked")
  private static <X> Leaves resultAt(Subject<X, ?> f, Leaves point) {
    try {
      return nonEmpty(
          f.apply((X) Objects.requireNonNull(point.with(point.numbers))), "The result of f");
    } catch (Exception e) {
      throw Members.rethrow(e);
    }
  }

  /** A step may leave the function's domain, which shows as an exception or another shape. */
  @SuppressWarnings("unchecked")
  private static <X> UnaryOperator<double[]> flat(Subject<X, ?> f, Leaves point, Leaves result) {
    double[] undefined = new double[result.numbers.length];
    Arrays.fill(undefined, Double.NaN);
    return inputs -> {
      try {
        double[] outputs =
            new Leaves(f.apply((X) Objects.requireNonNull(point.with(inputs)))).numbers;
        return outputs.length == undefined.length ? outputs : undefined;
      } catch (InterruptedException e) {
        throw Members.rethrow(e);
      } catch (Exception e) {
        return undefined;
      }
    };
  }

  /** Whether nothing was found wrong, and differences could be taken at all. */
  public boolean passed() {
    return passed;
  }

  /** Returns the comparison that is most wrong or, if none is, that is nearest to being so. */
  public Comparison worst() {
    return worst;
  }

  /** Returns how many comparisons were left open, at a kink or for want of an accurate difference. */
  public int undecided() {
    return undecided;
  }

  /** Throws {@link AssertionError}, with this report, unless it has {@link #passed}. */
  public void assertPassed() {
    if (!passed) {
      throw new AssertionError(toString());
    }
  }

  @Override
  public String toString() {
    String summary =
        passed ? "Passed" : wrong > 0 ? "Wrong derivative" : "No usable finite differences";
    return String.format(
        Locale.ROOT,
        "%s: %d wrong and %d undecided of %d. The worst is %s by %s: claimed %s, estimated %s, relative error %.2g.",
        summary,
        wrong,
        undecided,
        compared,
        worst.output(),
        worst.input(),
        worst.claimed(),
        worst.estimated(),
        worst.error());
  }
}
