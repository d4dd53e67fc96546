package dev.fluxion.tests.harness;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Checks the dense Jacobian of a method against forward mode, and the sparse ones against the dense. */
final class JacobianCheck {
  /** A larger dense Jacobian takes too long to check. */
  static final int MOST_ENTRIES = 50_000;

  private final Original original;
  private final List<Argument> point;
  private final Outcome expected;
  private final BiConsumer<String, Outcome> requireAsOriginal;

  JacobianCheck(
      Original original,
      List<Argument> point,
      Outcome expected,
      BiConsumer<String, Outcome> requireAsOriginal) {
    this.original = original;
    this.point = point;
    this.expected = expected;
    this.requireAsOriginal = requireAsOriginal;
  }

  /** Takes a direction, and the tangents that forward mode gives for it, the result's first. */
  void against(double[] inputTangents, double[] outputTangents) {
    try {
      Result dense = call("Jacobian", List.of());
      double[][] rows = rows(input -> dense.get(input.adjointAccessor()));
      for (int i = 0; i < rows.length; i++) {
        requireProduct(rows[i], inputTangents, outputTangents[i]);
      }
      Result found = call("SparseJacobian", List.of());
      requireRows("SparseJacobian", rows, found);
      requireRows(
          "SparseJacobian with a pattern",
          rows,
          call("SparseJacobian", List.of(found.get("pattern"))));
    } catch (IllegalStateException refusal) {
      if (expected.effects() == 0 || !refusal.getMessage().contains("takes several runs")) {
        throw refusal;
      }
    }
  }

  /** Effects are repeated in each pass, so they are not compared. */
  private Result call(String suffix, List<Object> leading) {
    Outcome outcome = original.observe(point, arguments -> {
      List<Object> all = new ArrayList<>(leading);
      arguments.forEach(argument -> all.add(argument.value()));
      return original.callGenerated("Grad", suffix, all);
    });
    Result result = (Result) outcome.value();
    if (expected.effects() == 0) {
      requireAsOriginal.accept(suffix, new Outcome(result.get("value"), outcome.arguments(), 0));
    }
    return result;
  }

  /** Joins what each input has for each output. */
  private double[][] rows(Function<Argument, Object> byOutput) {
    List<Object> blocks =
        point.stream().filter(Argument::isActive).map(byOutput).toList();
    return IntStream.range(0, ((double[]) expected.value()).length)
        .mapToObj(i ->
            Values.flatten(blocks.stream().map(block -> Array.get(block, i)).toArray()))
        .toArray(double[][]::new);
  }

  private void requireProduct(double[] row, double[] direction, double tangent) {
    double[] terms =
        IntStream.range(0, row.length).mapToDouble(j -> row[j] * direction[j]).toArray();
    double error = Math.abs(Arrays.stream(terms).sum() - tangent)
        / (1 + Arrays.stream(terms).map(Math::abs).sum());
    if (row.length != direction.length || !(error <= original.precision.rounding)) {
      throw new Mismatch(
          "Jacobian against Jvp", "the tangent is " + tangent + " but the row " + Values.show(row));
    }
  }

  private void requireRows(String check, double[][] dense, Result sparse) {
    double[][] rows = rows(input -> sparse.call(input.adjointAccessor()).matrix("toArray"));
    if (!Precision.close(
        Values.flatten(dense), Values.flatten(rows), original.precision.rounding)) {
      throw new Mismatch(check, "expected " + Values.show(dense) + " but got " + Values.show(rows));
    }
  }
}
