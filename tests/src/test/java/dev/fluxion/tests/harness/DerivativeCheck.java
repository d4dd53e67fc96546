package dev.fluxion.tests.harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Checks every generated method of one original at a point: each behaves as the original does, forward mode
 * matches finite differences, and reverse mode matches forward mode. A failure is a {@link Mismatch}.
 */
public final class DerivativeCheck {
  private final Original original;
  private final boolean reordered;
  private final boolean parallel;

  private DerivativeCheck(Original original, boolean reordered, boolean parallel) {
    this.original = original;
    this.reordered = reordered;
    this.parallel = parallel;
  }

  /** Requires the original's results bit for bit. */
  public static DerivativeCheck of(Original original) {
    return new DerivativeCheck(original, false, false);
  }

  /** For a method with streams: allows different rounding. */
  public static DerivativeCheck ofReordered(Original original) {
    return new DerivativeCheck(original, true, false);
  }

  /** For a method with parallel loops: allows different rounding, and also checks {@code fValue}. */
  public static DerivativeCheck ofParallel(Original original) {
    return new DerivativeCheck(original, true, true);
  }

  /** For a smooth point: also fails if there is a kink nearby or the derivative is zero. */
  public void at(Argument... point) {
    Slope slope = at(List.of(point), new Random(1));
    if (slope != Slope.NONZERO) {
      throw new Mismatch("choice of point", "the slope is " + slope + " at " + List.of(point));
    }
  }

  /** Checks along random directions. At a {@link Slope#KINK} only finite differences are left out. */
  public Slope at(List<Argument> point, Random random) {
    Outcome expected = original.run(point);
    Direction tangents = new Direction(point, random);
    Optional<double[]> differences = original.differences(point, tangents);
    Slope slope = original.classify(expected, tangents, differences);

    double[] inputTangents = tangents.leaves();
    double[] outputTangents = forward(point, expected, tangents);
    if (differences.isPresent()
        && !Precision.close(differences.get(), outputTangents, original.precision.differences)) {
      throw mismatch("Jvp against finite differences", differences.get(), outputTangents);
    }
    if (expected.value() instanceof Number) {
      requireTransposed(
          "Grad against Jvp",
          gradient(point, expected),
          inputTangents,
          new double[] {1},
          outputTangents);
    }
    checkVjp(point, expected, inputTangents, outputTangents, random);
    if (expected.value() instanceof double[] outputs
        && (long) outputs.length * inputTangents.length <= JacobianCheck.MOST_ENTRIES) {
      new JacobianCheck(
              original, point, expected, (mode, actual) -> requireSame(mode, expected, actual))
          .against(inputTangents, outputTangents);
    }
    if (!original.isVoid()) {
      checkPullback(point, expected, inputTangents, outputTangents, random);
    }
    if (parallel) {
      requireSame(
          "Value",
          expected,
          original.observe(
              point,
              arguments -> original
                  .callGenerated(
                      "Grad", "Value", interleave(arguments, argument -> false, tangents))
                  .object()));
    }
    return slope;
  }

  private double[] forward(List<Argument> point, Outcome expected, Direction tangents) {
    Result result = callAndCompare(
        "Jvp",
        "",
        point,
        expected,
        arguments -> interleave(arguments, Argument::isActive, tangents));
    Object tangent = original.isVoid() ? null : result.get("tangent");
    return Values.flatten(new Object[] {tangent, tangents.arrayLeaves()});
  }

  private double[] gradient(List<Argument> point, Outcome expected) {
    Result result = callAndCompare(
        "Grad",
        "",
        point,
        expected,
        arguments -> arguments.stream().map(Argument::value).toList());
    return Values.flatten(point.stream()
        .filter(Argument::isActive)
        .map(argument -> result.get(argument.adjointAccessor()))
        .toArray());
  }

  /**
   * An array that is only read ends as it began, so adding into its buffer is a special case of the rule
   * for a written one: the buffer goes in as the adjoint of the final contents and comes out as that of the initial.
   */
  private void checkVjp(
      List<Argument> point,
      Outcome expected,
      double[] inputTangents,
      double[] outputTangents,
      Random random) {
    Direction buffers = new Direction(point, random);
    Object seed = Values.randomLike(expected.value(), random);
    double[] outputAdjoints = Values.flatten(new Object[] {seed, buffers.arrayLeaves()});
    Result result = callAndCompare("Grad", "Vjp", point, expected, arguments -> {
      List<Object> all = interleave(arguments, Argument::isActiveArray, buffers);
      if (!original.isVoid()) {
        all.add(seed);
      }
      return all;
    });
    double[] inputAdjoints = Values.flatten(point.stream()
        .filter(Argument::isActive)
        .map(argument -> argument.isActiveArray()
            ? buffers.of(argument)
            : result.get(argument.adjointAccessor()))
        .toArray());
    requireTransposed(
        "Vjp against Jvp", inputAdjoints, inputTangents, outputAdjoints, outputTangents);
  }

  /** Applies a pullback twice, and before each overwrites whatever its caller has in hand. */
  private void checkPullback(
      List<Argument> point,
      Outcome expected,
      double[] inputTangents,
      double[] outputTangents,
      Random random) {
    List<Object> held = new ArrayList<>();
    Result pullback = callAndCompare("Grad", "Pullback", point, expected, arguments -> {
      arguments.forEach(argument -> held.add(argument.value()));
      return arguments.stream().map(Argument::value).toList();
    });
    Object value = pullback.get("value");
    Object intact = Values.copy(value);
    for (int round = 0; round < 2; round++) {
      Runnable restore = Values.scribble(new Object[] {held.toArray(), value});
      Object seed = Values.randomLike(intact, random);
      double[] outputAdjoints = Values.flatten(seed);
      Result adjoints = pullback.call("apply", seed);
      // The result may be one of the model's own arrays, which later checks need as it was.
      restore.run();
      Object[] inputAdjoints = point.stream()
          .filter(Argument::isActive)
          .map(argument -> adjoints.get(argument.adjointAccessor()))
          .toArray();
      requireTransposed(
          "Pullback against Jvp",
          Values.flatten(inputAdjoints),
          inputTangents,
          outputAdjoints,
          outputTangents);
      Values.scribble(inputAdjoints);
    }
    pullback.call("close");
  }

  private Result callAndCompare(
      String classSuffix,
      String methodSuffix,
      List<Argument> point,
      Outcome expected,
      Function<List<Argument>, List<Object>> layout) {
    Outcome outcome = original.observe(
        point,
        arguments -> original.callGenerated(classSuffix, methodSuffix, layout.apply(arguments)));
    Result result = (Result) outcome.value();
    Object value = original.isVoid() ? null : result.get("value");
    requireSame(
        methodSuffix.isEmpty() ? classSuffix : methodSuffix,
        expected,
        new Outcome(value, outcome.arguments(), outcome.effects()));
    return result;
  }

  private static List<Object> interleave(
      List<Argument> arguments, Predicate<Argument> isFollowed, Direction followers) {
    List<Object> all = new ArrayList<>();
    for (Argument argument : arguments) {
      all.add(argument.value());
      if (isFollowed.test(argument)) {
        all.add(followers.of(argument));
      }
    }
    return all;
  }

  private void requireSame(String mode, Outcome expected, Outcome actual) {
    requireSameValue(mode + " value", expected.value(), actual.value());
    for (int i = 0; i < expected.arguments().size(); i++) {
      Argument argument = expected.arguments().get(i);
      requireSameValue(
          mode + " argument " + argument.name(),
          argument.value(),
          actual.arguments().get(i).value());
    }
    requireSameValue(mode + " effects", expected.effects(), actual.effects());
  }

  private void requireSameValue(String check, Object expected, Object actual) {
    double[] leaves = Values.flatten(expected);
    boolean same = (reordered && leaves.length > 0)
        ? Precision.close(leaves, Values.flatten(actual), original.precision.rounding)
        : Objects.deepEquals(expected, actual);
    if (!same) {
      throw mismatch(check, expected, actual);
    }
  }

  /** Reverse mode is the transpose of forward mode exactly when both pairings give one number. */
  private void requireTransposed(
      String check,
      double[] inputAdjoints,
      double[] inputTangents,
      double[] outputAdjoints,
      double[] outputTangents) {
    if (inputAdjoints.length != inputTangents.length) {
      throw mismatch(check + ", number of adjoints", inputTangents.length, inputAdjoints.length);
    }
    double[] forward = IntStream.range(0, outputAdjoints.length)
        .mapToDouble(i -> outputAdjoints[i] * outputTangents[i])
        .toArray();
    double expected = Arrays.stream(forward).sum();
    double actual = Values.dot(inputAdjoints, inputTangents);
    double scale = 1 + Arrays.stream(forward).map(Math::abs).sum();
    boolean agree = Math.abs(expected - actual) / scale <= original.precision.rounding;
    if (!agree) {
      throw new Mismatch(
          check,
          "forward gives " + expected + " but reverse " + actual + " from adjoints "
              + Values.show(inputAdjoints));
    }
  }

  private static Mismatch mismatch(String check, Object expected, Object actual) {
    return new Mismatch(
        check, "expected " + Values.show(expected) + " but got " + Values.show(actual));
  }
}
