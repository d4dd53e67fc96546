package dev.fluxion.tests.tuned;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Compiles {@code Model.f(double[] x, double[] y)}, checks it, and shows its reverse mode. */
final class Probe {
  private Probe() {}

  /** The text of {@code ModelGrad} without its comments, once its derivatives are seen to be right. */
  static String reverseOf(String body, String helpers) {
    Compilation compilation = checked(body, helpers);
    return compilation.generatedSource("ModelGrad").replaceAll("(?m)^\\s*(//|/?\\*).*\n", "");
  }

  static String reverseOf(String body) {
    return reverseOf(body, "");
  }

  static Compilation compiled(String body, String helpers) {
    return Javac.withFluxion().compile(source("Model", body, helpers)).requireClean();
  }

  /** One length is below the shortest that goes to the kernels, and one leaves them a remainder. */
  static Compilation checked(String body, String helpers) {
    Compilation compilation = compiled(body, helpers);
    checkAtLengths(compilation, "Model", body.toLowerCase(Locale.ROOT).contains("stream"), 5, 19);
    return compilation;
  }

  static List<String> matches(String regex, String source) {
    return Pattern.compile(regex)
        .matcher(source)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  static String source(String className, String body, String helpers) {
    return "class " + className
        + " {\n@dev.fluxion.Differentiable\nstatic double f(double[] x, double[] y) {\n" + body
        + "}\n" + helpers + "}\n";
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
