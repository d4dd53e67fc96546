package dev.fluxion.tests.parallel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import dev.fluxion.tests.harness.Slope;
import dev.fluxion.tests.harness.Values;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each fixture on inputs that are large enough to be divided among threads. */
class LoopShapesTest {
  private static final int LENGTH = 20_001;
  private static final int SIDE = 181;
  private static final int REPEATS = Integer.getInteger("fluxion.tests.repeats", 8);

  @TestFactory
  Stream<DynamicTest> reductions() {
    return eachMethod(Reductions.class, Precision.DOUBLE, "x", new double[LENGTH], new double[3]);
  }

  @TestFactory
  Stream<DynamicTest> maps() {
    return eachMethod(Maps.class, Precision.DOUBLE, "x", new double[LENGTH], new double[3]);
  }

  @TestFactory
  Stream<DynamicTest> matrices() {
    return eachMethod(
        Matrices.class, Precision.DOUBLE, "m", new double[SIDE][SIDE], new double[SIDE]);
  }

  @TestFactory
  Stream<DynamicTest> floats() {
    return eachMethod(Floats.class, Precision.FLOAT, "x", new float[LENGTH], new float[3]);
  }

  private static Stream<DynamicTest> eachMethod(
      Class<?> fixture,
      Precision precision,
      String dataName,
      Object dataShape,
      Object weightShape) {
    Random random = new Random(7);
    Object data = Values.randomLike(dataShape, random);
    Object weights = Values.randomLike(weightShape, random);
    List<Argument> point = List.of(Argument.active(dataName, data), Argument.active("w", weights));
    return methodsOf(fixture)
        .map(name -> DynamicTest.dynamicTest(name, () -> {
          Original original =
              new Original(Compilation.ofTests(), fixture.getName(), name, precision);
          assertNotEquals(
              Slope.ZERO, DerivativeCheck.ofParallel(original).at(point, new Random(1)));
          double[] first = adjoints(fixture, name, data, weights);
          for (int run = 0; run < REPEATS; run++) {
            assertArrayEquals(first, adjoints(fixture, name, data, weights), "run " + run);
          }
        }));
  }

  /** The names of those that are no helpers. */
  static Stream<String> methodsOf(Class<?> fixture) {
    return Stream.of(fixture.getDeclaredMethods())
        .filter(method -> !Modifier.isPrivate(method.getModifiers()))
        .map(Method::getName)
        .sorted();
  }

  private static double[] adjoints(Class<?> fixture, String name, Object data, Object weights) {
    Compilation classes = Compilation.ofTests();
    Random random = new Random(2);
    Object[] buffers = {Values.randomLike(data, random), Values.randomLike(weights, random)};
    Object value = classes
        .call(fixture.getName() + "Grad", name + "Value", Values.copy(data), Values.copy(weights))
        .object();
    List<Object> arguments =
        new ArrayList<>(List.of(Values.copy(data), buffers[0], Values.copy(weights), buffers[1]));
    if (value != null) {
      arguments.add(Values.randomLike(value, random));
    }
    classes.call(fixture.getName() + "Grad", name + "Vjp", arguments.toArray());
    return Values.flatten(new Object[] {value, buffers});
  }
}
