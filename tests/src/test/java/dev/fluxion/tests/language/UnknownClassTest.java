package dev.fluxion.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

/** Objects whose classes the compilation never saw: this test's own. */
class UnknownClassTest {
  private static final Compilation COMPILED = Javac.withFluxion().compile("""
      import dev.fluxion.Differentiable;
      import java.util.function.DoubleUnaryOperator;

      class Model {
        enum Wrapped {
          SQUARE(t -> t * t);

          final DoubleUnaryOperator g;

          Wrapped(DoubleUnaryOperator g) {
            g = g.andThen(Math::sin);
            this.g = g;
          }
        }

        @Differentiable
        static double active(DoubleUnaryOperator g, double x) {
          return g.applyAsDouble(x);
        }

        @Differentiable
        static double passive(DoubleUnaryOperator g, double x) {
          return g.applyAsDouble(3) * x;
        }

        @Differentiable
        static double guarded(DoubleUnaryOperator g, double x) {
          try {
            return g.applyAsDouble(x);
          } catch (Throwable failure) {
            return x;
          }
        }

        @Differentiable
        static double overruled(DoubleUnaryOperator g, double x) {
          double y = x;
          try {
            y = g.applyAsDouble(x);
          } finally {
            if (y > 0) {
              return y;
            }
          }
          return 0;
        }

        @Differentiable
        static double wrapped(double x) {
          return Wrapped.SQUARE.g.applyAsDouble(x);
        }

        static double caller(double k) {
          return ModelGrad.active(new DoubleUnaryOperator() {
            @Override
            public double applyAsDouble(double t) {
              return k * t * t;
            }
          }, 2).dX();
        }
      }
      """).requireClean();

  private static final class Square implements DoubleUnaryOperator {
    @Override
    public double applyAsDouble(double t) {
      return t * t;
    }
  }

  @Test
  void namesTheClassTheMethodAndTheRemedy() {
    String message = refusal("ModelGrad", "active", new Square(), 2.0);

    assertTrue(message.contains(Square.class.getName()), message);
    assertTrue(message.contains("DoubleUnaryOperator.applyAsDouble"), message);
    assertTrue(message.contains("Compile that class together with"), message);
    assertEquals(message, refusal("ModelJvp", "active", new Square(), 2.0, 1.0));
  }

  @Test
  void hasItsOwnRemedyForALambda() {
    DoubleUnaryOperator square = t -> t * t;
    String message = refusal("ModelGrad", "active", square, 2.0);

    assertTrue(message.contains("make it a named class"), message);
  }

  @Test
  void isNotSwallowedByTheUsersCatchOrFinally() {
    for (String method : new String[] {"guarded", "overruled"}) {
      assertTrue(refusal("ModelGrad", method, new Square(), 2.0).contains("Square"));
      assertTrue(refusal("ModelJvp", method, new Square(), 2.0, 1.0).contains("Square"));
    }
  }

  @Test
  void passiveCallGoesAhead() {
    assertEquals(9, COMPILED.call("ModelGrad", "passive", new Square(), 2.0).number("dX"));
  }

  @Test
  void constantsLambdaIsNotTakenForWhatItsConstructorMakesOfIt() {
    assertTrue(refusal("ModelGrad", "wrapped", 2.0).contains("Lambda"));
  }

  @Test
  void callersAnonymousClassIsKnown() {
    assertEquals(12.0, COMPILED.call("Model", "caller", 3.0).object());
  }

  private static String refusal(String className, String method, Object... arguments) {
    Throwable thrown = assertThrows(
        UnsupportedOperationException.class, () -> COMPILED.call(className, method, arguments));
    assertEquals("UnknownClassException", thrown.getClass().getSimpleName());
    return String.valueOf(thrown.getMessage());
  }
}
