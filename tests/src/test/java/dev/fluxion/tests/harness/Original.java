package dev.fluxion.tests.harness;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A static method as the user wrote it, and the reference for its derivatives. If its class has a
 * {@code static int effects}, each call starts that at zero and records where it ends.
 */
public final class Original {
  private static final double NEGLIGIBLE_SLOPE = 1e-6;

  final Precision precision;
  private final Compilation compilation;
  private final String className;
  private final String method;
  private final Optional<Field> effects;
  private final boolean isVoid;

  public Original(Compilation compilation, String className, String method, Precision precision) {
    this.compilation = compilation;
    this.className = className;
    this.method = method;
    this.precision = precision;
    Class<?> type = compilation.load(className);
    effects = Stream.of(type.getDeclaredFields())
        .filter(field -> field.getName().equals("effects"))
        .findAny();
    effects.ifPresent(field -> field.setAccessible(true));
    isVoid = Stream.of(type.getDeclaredMethods())
        .anyMatch(declared ->
            declared.getName().equals(method) && declared.getReturnType() == void.class);
  }

  /** Whether the method is smooth and sensitive at this point. Fails if an output is not finite. */
  public Slope slopeAt(List<Argument> point, Random random) {
    Direction direction = new Direction(point, random);
    return classify(run(point), direction, differences(point, direction));
  }

  Outcome run(List<Argument> point) {
    Outcome outcome = observe(
        point,
        arguments -> compilation
            .call(className, method, arguments.stream().map(Argument::value).toArray())
            .object());
    if (!Arrays.stream(outcome.outputs()).allMatch(Double::isFinite)) {
      throw new Mismatch("original", "is not finite at " + point);
    }
    return outcome;
  }

  /** Calls the method of a generated class whose names are the original's with these suffixes. */
  Result callGenerated(String classSuffix, String methodSuffix, List<Object> arguments) {
    return compilation.call(
        className.replace('$', '_') + classSuffix, method + methodSuffix, arguments.toArray());
  }

  /** Hands copies of the arguments to a call and records what it did. */
  Outcome observe(List<Argument> point, Function<List<Argument>, Object> call) {
    List<Argument> copies = point.stream()
        .map(argument ->
            new Argument(argument.name(), Values.copy(argument.value()), argument.isActive()))
        .toList();
    takeEffects();
    Object value = call.apply(copies);
    return new Outcome(value, copies, takeEffects());
  }

  /** The slope of each output, unless two step sizes disagree by a tenth of what would fail a check. */
  Optional<double[]> differences(List<Argument> point, Direction direction) {
    DoubleFunction<double[]> curve =
        step -> run(direction.stepFrom(point, step)).outputs();
    double[] fine = FiniteDifferences.slope(curve, precision.step);
    double[] coarse = FiniteDifferences.slope(curve, 3 * precision.step);
    return Precision.close(fine, coarse, precision.differences / 10)
        ? Optional.of(fine)
        : Optional.empty();
  }

  Slope classify(Outcome outcome, Direction direction, Optional<double[]> differences) {
    if (differences.isEmpty()) {
      return Slope.KINK;
    }
    // An array that is left alone has the direction as its slope, which is no sensitivity.
    double[] trivial =
        isVoid ? direction.arrayLeaves() : new double[Values.flatten(outcome.value()).length];
    double[] found = Arrays.copyOf(differences.get(), trivial.length);
    return Precision.close(trivial, found, NEGLIGIBLE_SLOPE) ? Slope.ZERO : Slope.NONZERO;
  }

  boolean isVoid() {
    return isVoid;
  }

  private int takeEffects() {
    if (effects.isEmpty()) {
      return 0;
    }
    try {
      int count = effects.get().getInt(null);
      effects.get().setInt(null, 0);
      return count;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
