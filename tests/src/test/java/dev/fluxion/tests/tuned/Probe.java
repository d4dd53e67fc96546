package dev.fluxion.tests.tuned;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import java.util.Locale;
import java.util.Random;

/** Compiles {@code Model.f(double[] x, double[] y)}, checks it, and shows its reverse mode. */
final class Probe {
  private Probe() {}

  /** The text of {@code ModelGrad} without its comments, once its derivatives are seen to be right. */
  static String reverseOf(String body, String helpers) {
    Compilation compilation =
        Javac.withFluxion().compile(source("Model", body, helpers)).requireClean();
    check(compilation, "Model", body.toLowerCase(Locale.ROOT).contains("stream"));
    return compilation.generatedSource("ModelGrad").replaceAll("(?m)^\\s*(//|/?\\*).*\n", "");
  }

  static String reverseOf(String body) {
    return reverseOf(body, "");
  }

  static String source(String className, String body, String helpers) {
    return "class " + className
        + " {\n@dev.fluxion.Differentiable\nstatic double f(double[] x, double[] y) {\n" + body
        + "}\n" + helpers + "}\n";
  }

  static void check(Compilation compilation, String className) {
    check(compilation, className, false);
  }

  /** One length is below the shortest that goes to the kernels, and one leaves them a remainder. */
  static void check(Compilation compilation, String className, boolean roundsDifferently) {
    checkAtLengths(compilation, className, roundsDifferently, 5, 19);
  }

  static void checkAtLengths(
      Compilation compilation, String className, boolean roundsDifferently, int... lengths) {
    Original original = new Original(compilation, className, "f", Precision.DOUBLE);
    Random random = new Random(1);
    for (int length : lengths) {
      (roundsDifferently ? DerivativeCheck.ofParallel(original) : DerivativeCheck.of(original))
          .at(
              Argument.active("x", random.doubles(length, -1, 1).toArray()),
              Argument.active("y", random.doubles(length, -1, 1).toArray()));
    }
  }
}
