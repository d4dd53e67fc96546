package dev.fluxion.tests.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefusalTextTest {
  @Test
  void pointsAtTheExpressionAndNamesEachCallThatLeadsThere() {
    String model = """
        class Model {
          @dev.fluxion.Differentiable
          static double loss(double x) {
            return 1 + Terms.penalty(x);
          }
        }
        """;
    String terms = """
        class Terms {
          static double penalty(double x) {
            return 2 * viaText(x);
          }

          private static double viaText(double x) {
            return Double.parseDouble(
                Double.toString(x));
          }
        }
        """;

    List<Message> errors = Javac.withFluxion().compile(model, terms).errors();

    assertEquals(1, errors.size(), errors::toString);
    Message error = errors.get(0);
    assertEquals("Terms.java:8", error.file() + ":" + error.line());
    String expected = "(?s)\\[Fluxion:OpaqueCode].*Double\\.toString"
        + ".*Terms\\.viaText.*Terms\\.penalty.*Model\\.loss.*Remedy: .*";
    assertTrue(error.text().matches(expected), error::text);
  }
}
