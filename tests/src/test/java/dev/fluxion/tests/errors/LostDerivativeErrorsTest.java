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
          static double[] kept;
          @Differentiable static double bits(double x) {
            double y = 2 * x;
            double a = new java.math.BigDecimal(y).doubleValue(); //! OpaqueCode: BigDecimal
            double b = java.util.stream.DoubleStream.of(x).sum(); //! OpaqueCode: DoubleStream.of
            return a + b;
          }
          @Differentiable static double throughField(double x) {
            last = x * x; //! StoredOutside: last
            return read();
          }
          static double read() { return last; }
          @Differentiable static double handedOver(double x, java.util.List<double[]> log) {
            double[] values = new double[1];
            log.add(values); //! SharedArray: add
            values[0] = x;
            return log.get(0)[0];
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
  void passiveCodeThatCannotBeCopiedIsRefused() {
    Expected.errors("""
        class Model {
          private interface Secret { int size(); }
          @Differentiable static double f(double x) {
            Secret secret = () -> 3; //! NotCopyable: cannot be reproduced
            return x * secret.size();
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
