package dev.fluxion.tests.errors;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import org.junit.jupiter.api.Test;

class LostDerivativeErrorsTest {
  @Test
  void eachLossIsReportedAtItsExpression() {
    Expected.errors("""
        class Model {
          static double last;

          @Differentiable static double bits(double x) {
            double y = 2 * x;
            double a = new java.math.BigDecimal(y).doubleValue(); //! OpaqueCode: BigDecimal
            double b = Double.parseDouble(Double.toString(x)); //! OpaqueCode: Double.toString
            return a + b;
          }
          @Differentiable static double inCallback(double x) {
            new Thread(() -> last = x * x).run(); //! UnseenWrite: calls back
            return last;
          }
          @Differentiable static double handedOver(double[] x) {
            java.nio.DoubleBuffer.wrap(x); //! SharedArray: wrap
            return x[0];
          }
        }
        """);
  }

  @Test
  void aLossInAHelperIsReportedOnceWithTheCallChain() {
    Compilation compilation = Expected.errors("""
        class Model {
          @Differentiable static double loss(double x) { return middle(x) + middle(2 * x); }
          @Differentiable static double other(double x) { return middle(x); }
          static double middle(double x) { return Helper.exact(x); }
        }
        """, """
        class Helper {
          static double exact(double x) {
            return new java.math.BigDecimal(x).doubleValue(); //! OpaqueCode: BigDecimal
          }
        }
        """);
    String text = compilation.errors().get(0).text();
    assertTrue(text.matches("(?s).*Helper\\.exact.*Model\\.middle.*Model\\.loss.*"), text);
  }

  @Test
  void aRecordConstructorThatCannotRunTwiceIsRefused() {
    Expected.errors("""
        class Model {
          record Noisy(double v) {
            Noisy {
              v *= new java.util.Random().nextDouble(); //! RecordEffect: twice
            }
          }
          @Differentiable static double f(double x) {
            return new Noisy(x).v();
          }
        }
        """);
  }

  @Test
  void errorsOfDifferentPhasesComeInOneBuild() {
    Expected.errors("""
        class Model {
          @Differentiable static double f(double[] x) {
            @Parallel int stray = 0; //! MisplacedParallel: belongs on the variable
            double total = stray;
            for (@Parallel int i = 0; i < x.length; i++) {
              if (x[i] < 0) break; //! ParallelDependence: leaves the loop early
              total += x[i];
            }
            return new java.math.BigDecimal(total).doubleValue(); //! OpaqueCode: BigDecimal
          }
        }
        """);
  }
}
