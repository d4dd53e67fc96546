package dev.fluxion.tests.build;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What pullbacks add to generated source. */
class PullbackSourceTest {
  @Test
  void theGradientServesThePullbackOfANumber() {
    String source = compile("static double f(double[] x) { return Math.sin(x[0]) * x[1]; }")
        .generatedSource("ModelGrad");
    assertEquals(1, occurrences("Math.cos(", source));
    assertFalse(source.contains("Tape"), source);
  }

  @Test
  void aLongMethodHasOneBackwardSweep() {
    Compilation compilation =
        compile("static double[][] f(double[] x, double a) { double s = Math.sin(a);"
            + "s += 0.01 * x[0] * s; x[0] -= 0.01 * a * s;".repeat(200)
            + "return new double[][] {{s}, x}; }");
    assertEquals(1, occurrences("Math.cos(", compilation.generatedSource("ModelGrad")));
    DerivativeCheck.of(new Original(compilation, "Model", "f", Precision.DOUBLE))
        .at(Argument.active("x", new double[] {0.3, 0.4}), Argument.active("a", 0.7));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theUsersNamesDoNotClashWithIts(boolean optimize) {
    Compilation compilation =
        Javac.withFluxion().optimize(optimize).compile("""
        import dev.fluxion.Differentiable;
        class Model {
          record Shadow(double copier, double[] copyFields) {}
          record Replay(Shadow value) {}
          static class Recording { double value; Recording close; }
          @Differentiable(wrt = {"recording", "replay"})
          static Replay apply(Recording recording, Replay replay, double value, int seed) throws Throwable {
            return new Replay(new Shadow(recording.close.value * replay.value().copier() * value, new double[seed]));
          }
          @Differentiable
          static float[] value(float recording, float value, float tape) { return new float[] {recording * value * tape}; }
          @Differentiable
          static double close(double gradient, double[]... outcome) { return gradient * outcome[0][0]; }
        }
        """).requireClean();
    assertEquals(
        12f,
        compilation
            .call("ModelGrad", "valuePullback", 2f, 3f, 4f)
            .call("apply", new float[] {1})
            .get("dRecording"));
  }

  private static Compilation compile(String method) {
    return Javac.withFluxion()
        .compile("class Model { @dev.fluxion.Differentiable " + method + " }")
        .requireClean();
  }

  private static int occurrences(String part, String text) {
    return (text.length() - text.replace(part, "").length()) / part.length();
  }
}
