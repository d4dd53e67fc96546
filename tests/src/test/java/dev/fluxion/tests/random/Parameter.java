package dev.fluxion.tests.random;

import dev.fluxion.tests.harness.Argument;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A parameter of a program's entry method. */
record Parameter(Variable variable, boolean isActive) {
  private static final double RANGE = 1.5;

  String declaration() {
    boolean needsMark = !isActive && variable.kind().type.startsWith("double");
    return (needsMark ? "@Constant " : "") + variable.declaration();
  }

  Argument draw(Sizes sizes, Random random) {
    int size = variable.size();
    Supplier<double[]> vector = () -> random.doubles(size, -RANGE, RANGE).toArray();
    Object value = switch (variable.kind()) {
      case REAL -> random.nextDouble(-RANGE, RANGE);
      case VECTOR -> vector.get();
      case MATRIX -> Stream.generate(vector).limit(sizes.rows()).toArray(double[][]::new);
      case COUNTER -> random.nextInt(size);
      case INDICES -> random.ints(size, 0, size).toArray();
      default -> throw new IllegalStateException("No parameter is of kind " + variable.kind());
    };
    return new Argument(variable.name(), value, isActive);
  }
}
