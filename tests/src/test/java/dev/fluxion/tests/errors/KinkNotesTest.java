package dev.fluxion.tests.errors;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KinkNotesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "max(a, 0) - a + log1p(exp(-abs(a)))",
        "max(a, b) + log1p(exp(-abs(b - a)))",
        "max(a, b) + log1p(exp(min(a, b) - max(a, b)))",
        "max(a, b) + max(b, a)",
        "max(0, a - b) + max(a, b)",
        "abs(a) + (b > 0 ? min(a, 0) : 0)"
      })
  void kinksThatTakeDifferentSidesOfATieAreNoted(String expression) {
    List<String> notes = compile(expression).diagnostics().stream()
        .map(message -> message.kind() + " " + message.text().replaceFirst("(?s) .*", ""))
        .toList();
    assertEquals(List.of("NOTE [Kinks]"), notes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "max(a, b) + min(b, a)",
        "max(a, 0) + abs(b)",
        "max(a - b, 0) + max(a, b)",
        "b > 0 ? max(a, 0) : abs(a)",
        "a * (max(c, 0) + abs(c))",
        "min(max(a, 0), 1)"
      })
  void othersAreNot(String expression) {
    assertEquals(List.of(), compile(expression).diagnostics());
  }

  @Test
  void theAdvisedFormHasTheSmoothDerivative() {
    Compilation softplus = compile("(a > 0 ? a : 0) + log1p(exp(-(a > 0 ? a : -a)))");
    assertEquals(List.of(), softplus.diagnostics());
    assertEquals(0.5, softplus.call("ModelGrad", "f", 0.0, 0.0, 0.0).number("dA"));
  }

  private static Compilation compile(String expression) {
    return Javac.withFluxion().compile("""
        import static java.lang.Math.*;
        import dev.fluxion.*;
        class Model {
          @Differentiable static double f(double a, double b, @Constant double c) { return %s; }
        }
        """.formatted(expression));
  }
}
