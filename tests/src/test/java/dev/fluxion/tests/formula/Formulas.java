package dev.fluxion.tests.formula;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tensor.Tensor;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Result;
import dev.fluxion.tests.harness.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Methods {@code Tensor f(Tensor x, Tensor w, int[] n)}, compiled together, and checks of their derivatives. */
final class Formulas {
  private static final double STEP = 1e-6;

  private static final String HEAD = """
      import dev.fluxion.Differentiable;
      import dev.fluxion.tensor.Reduce;
      import dev.fluxion.tensor.Tensor;
      class Model {
        record Complex(double re, double im) {
          Complex times(Complex z) { return new Complex(re * z.re - im * z.im, re * z.im + im * z.re); }
        }
        static double huber(double r) {
          if (Math.abs(r) < 0.5) return r * r;
          return Math.abs(r) - 0.25;
        }
      """;

  private final Map<String, String> bodies;
  private final boolean secondOrder;
  private final Compilation compiled;

  /** Takes each method's statements by its name. Second order is that of a result's sum of squares. */
  Formulas(Map<String, String> bodies, boolean optimise, boolean secondOrder) {
    this.bodies = bodies;
    this.secondOrder = secondOrder;
    StringBuilder source = new StringBuilder(HEAD);
    new TreeMap<>(bodies)
        .forEach((name, body) -> source
            .append(method("", name, body))
            .append(
                secondOrder
                    ? method(
                        "(order = 2)",
                        name + "Energy",
                        "return " + name + "(x, w, n).square().sum();")
                    : ""));
    compiled = Javac.withFluxion().optimize(optimise).compile(source + "}").requireClean();
  }

  Compilation compiled() {
    return compiled;
  }

  private static String method(String options, String name, String body) {
    return "@Differentiable%s static Tensor %s(Tensor x, Tensor w, int[] n) {\n%s\n}\n"
        .formatted(options, name, body);
  }

  static Tensor random(Random random, int... shape) {
    int count = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    return Tensor.of(random.doubles(count, -1, 1).toArray(), shape);
  }

  /** How each kernel of a method's reverse mode is made: "product", "scatter", "gather" or "loops". */
  List<String> kernelsOf(String method) {
    Pattern constant = Pattern.compile("= kernel\\(\"" + method + "(\\p{Lu}\\w*)?\"");
    return kernelClasses()
        .flatMap(code -> constant.matcher(code).results().map(found -> kindOf(found.group(), code)))
        .filter(kind -> !kind.isEmpty())
        .sorted()
        .toList();
  }

  /** How many classes hold the code of some methods' kernels. */
  long classesOf(String... methods) {
    return kernelClasses()
        .filter(code -> Arrays.stream(methods).anyMatch(m -> code.contains("kernel(\"" + m + "\"")))
        .count();
  }

  private Stream<String> kernelClasses() {
    return Arrays.stream(compiled.generatedSource("ModelGrad").split("class \\w+KernelCode", -1));
  }

  private static String kindOf(String constant, String code) {
    if (constant.contains("Tangent")) {
      return "";
    } else if (code.contains(".withProducts(")) {
      return "product";
    }
    return code.contains(".scattering(")
        ? "scatter"
        : constant.contains("AdjointOf") ? "gather" : "loops";
  }

  Result gradient(String method, @Nullable Tensor x, @Nullable Tensor w, int[] n, Tensor seed) {
    return compiled.call("ModelGrad", method + "Vjp", x, w, n, seed);
  }

  /** Checks forward mode against differences of the plain method, reverse against forward, and floats against doubles. */
  void check(String method, Tensor x, Tensor w, int[] n, Random random) {
    String what = method + ": " + bodies.get(method) + " at " + Arrays.toString(n) + " on "
        + Arrays.toString(x.shape()) + " and " + Arrays.toString(w.shape());
    Tensor value = run(method, x, w, n);
    Tensor seed = random(random, value.shape());
    Result gradient = gradient(method, x, w, n, seed);
    assertClose(value, tensor(gradient, "value"), 1e-11, what);

    Tensor dX = random(random, x.shape());
    Tensor dW = random(random, w.shape());
    Tensor above = run(method, moved(x, dX, STEP), moved(w, dW, STEP), n);
    Tensor below = run(method, moved(x, dX, -STEP), moved(w, dW, -STEP), n);
    Tensor tangent = tensor(compiled.call("ModelJvp", method, x, dX, w, dW, n), "tangent");
    assertClose(slope(above, below), tangent, 1e-5, what);
    double pulled = dot(tensor(gradient, "dX"), dX) + dot(tensor(gradient, "dW"), dW);
    assertEquals(dot(tangent, seed), pulled, 1e-9 * (1 + Math.abs(pulled)), what);

    checkFloats(method, x.toFloats(), w.toFloats(), n, seed.toFloats(), what);
    if (secondOrder) {
      Result product = compiled.call("ModelGrad", method + "EnergyHvp", x, dX, w, dW, n);
      Result up = energy(method, moved(x, dX, STEP), moved(w, dW, STEP), n);
      Result down = energy(method, moved(x, dX, -STEP), moved(w, dW, -STEP), n);
      Result once = energy(method, x, w, n);
      Result byParts = gradient(method, x, w, n, value.multiply(2));
      for (String input : List.of("X", "W")) {
        Tensor expected = slope(tensor(up, "d" + input), tensor(down, "d" + input));
        assertClose(expected, tensor(product, "hv" + input), 1e-5, what);
        assertClose(tensor(byParts, "d" + input), tensor(once, "d" + input), 1e-10, what);
        assertClose(tensor(byParts, "d" + input), tensor(product, "d" + input), 1e-10, what);
      }
    }
  }

  static Tensor tensor(Result result, String accessor) {
    return (Tensor) result.get(accessor);
  }

  private void checkFloats(String method, Tensor x, Tensor w, int[] n, Tensor seed, String what) {
    Result narrow = gradient(method, x, w, n, seed);
    Result wide = gradient(method, x.toDoubles(), w.toDoubles(), n, seed.toDoubles());
    for (String accessor : List.of("value", "dX", "dW")) {
      assertClose(tensor(wide, accessor), tensor(narrow, accessor), 1e-4, what);
    }
  }

  private Result energy(String method, Tensor x, Tensor w, int[] n) {
    return compiled.call("ModelGrad", method + "Energy", x, w, n);
  }

  /** Runs a method as plain Java. */
  Tensor run(String method, Tensor x, Tensor w, int[] n) {
    return (Tensor) compiled.call("Model", method, x, w, n).object();
  }

  private static Tensor moved(Tensor from, Tensor direction, double distance) {
    return from.add(direction.multiply(distance));
  }

  private static Tensor slope(Tensor above, Tensor below) {
    return above.subtract(below).divide(2 * STEP);
  }

  private static void assertClose(Tensor expected, Tensor actual, double tolerance, String what) {
    double scale = Values.scale(expected.toArray());
    assertArrayEquals(expected.shape(), actual.shape(), what);
    assertArrayEquals(expected.toArray(), actual.toArray(), tolerance * scale, what);
  }

  private static double dot(Tensor left, Tensor right) {
    return Values.dot(left.toArray(), right.toArray());
  }
}
