package dev.fluxion.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import org.junit.jupiter.api.Test;

class StaticBlockTest {
  @Test
  void runsBeforeTheFirstDerivativeEvenIfTheOriginalIsNeverCalled() {
    String model = """
        class Model {
          static class Settings {
            static double gain = 1;
          }

          private static final double OFFSET = Double.parseDouble("1");

          static {
            Settings.gain *= 3;
          }

          @dev.fluxion.Differentiable
          static double f(double x) {
            return Settings.gain * x + OFFSET;
          }
        }
        """;
    Compilation compilation = Javac.withFluxion().compile(model).requireClean();

    assertEquals(3, compilation.call("ModelGrad", "f", 2.0).number("dX"));
    assertEquals(7, compilation.call("ModelJvp", "f", 2.0, 1.0).number("value"));
  }

  @Test
  void runsWhenAnActiveHelperOfItsClassIsFirstCalled() {
    String model = """
        class Model {
          static double gain = 1;

          static class Helper {
            static {
              gain = 5;
            }

            static double square(double v) {
              return v * v;
            }
          }

          @dev.fluxion.Differentiable
          static double f(double x) {
            return gain * x + Helper.square(x) * gain;
          }
        }
        """;
    Compilation compilation = Javac.withFluxion().compile(model).requireClean();

    assertEquals(1 + 4 * 5, compilation.call("ModelGrad", "f", 2.0).number("dX"));
  }

  @Test
  void aFieldIsInitialisedBeforeTheMethodChangesWhatItReads() {
    String model = """
        class Model {
          static class Settings {
            static double gain = 3;
          }

          static final double FIRST = 2 * Settings.gain;

          @dev.fluxion.Differentiable
          static double f(double x) {
            Settings.gain = x;
            return FIRST * Settings.gain;
          }
        }
        """;
    Compilation compilation = Javac.withFluxion().compile(model).requireClean();

    assertEquals(6, compilation.call("ModelGrad", "f", 5.0).number("dX"));
  }
}
