package dev.fluxion.tests.errors;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import java.util.List;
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
  void aPipelineIsBlamedOnlyForTheStagesThatAreNotKnown() {
    Compilation compilation = Javac.withFluxion().compile("""
        import java.util.Arrays;
        import java.util.stream.DoubleStream;
        class Model {
          @dev.fluxion.Differentiable static double unknown(double[] x) {
            return Arrays.stream(x).sorted().summaryStatistics().getSum();
          }
          @dev.fluxion.Differentiable static double reassigned(double[] x) {
            DoubleStream values = Arrays.stream(x);
            if (x.length > 3) values = DoubleStream.empty();
            return values.sum();
          }
        }
        """);
    List<String> texts = compilation.errors().stream().map(Message::text).toList();
    assertTrue(texts.get(0).contains("lost in DoubleStream.summaryStatistics"), texts::toString);
    List<String> atSources =
        texts.stream().filter(text -> text.contains("lost in Arrays.stream")).toList();
    assertEquals(1, atSources.size(), texts::toString);
    assertTrue(atSources.get(0).contains("assigned again"), texts::toString);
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
