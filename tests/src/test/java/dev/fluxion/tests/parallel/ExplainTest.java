package dev.fluxion.tests.parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What {@code -Afluxion.explain} says. */
class ExplainTest {
  private static final String MODEL = """
      import dev.fluxion.*;

      class Model {
        @Differentiable
        static double f(double[] x, double[] bins) {
          double total = 0;
          for (@Parallel int i = 0; i < x.length; i++) total += Math.exp(x[i]) * Math.log(x[i]);
          for (@Parallel int i = 0; i < x.length; i++) total += x[i];
          for (@Parallel int i = 0; i < x.length; i++) total += power(x[i], 3);
          for (@Parallel int i = 0; i < x.length; i++) bins[i % 2] += x[i];
          double state = 1;
          for (int t = 0; t < x.length; t++) {
            double rate = x[t] + 1;
            state *= rate;
          }
          return total + state + bins[0];
        }

        static double power(double v, int n) {
          return n == 0 ? 1 : v * power(v, n - 1);
        }
      }
      """;

  private static final Compilation EXPLAINED =
      Javac.withFluxion().options("-Afluxion.explain").compile(MODEL);

  private static void assertSays(Compilation compilation, int line, String words) {
    List<Message> notes =
        compilation.diagnostics().stream().filter(note -> note.line() == line).toList();
    assertEquals(1, notes.size(), compilation.diagnostics().toString());
    assertTrue(notes.get(0).text().contains(words), notes.get(0).text());
  }

  @Test
  void saysWhereAParallelLoopRuns() {
    assertSays(
        EXPLAINED, 7, "runs on threads and SIMD lanes in forward mode, reverse mode, the value");
    assertSays(EXPLAINED, 8, "because they would gain too little");
    assertSays(EXPLAINED, 9, "because it calls Model.power recursively at Model.java:20");
    assertSays(
        EXPLAINED, 10, "on one thread and without SIMD lanes, because two iterations may use");
  }

  @Test
  void saysWhatACheckpointedLoopLogs() {
    Compilation compilation = Javac.withFluxion().options("-Afluxion.explain").compile("""
        import dev.fluxion.*;
        class Model {
          @Differentiable
          static double f(double u, java.util.Random random) {
            for (@Checkpoint int t = 0; t < 99; t++) u = Math.sin(u);
            for (@Checkpoint int t = 0; t < 99; t++) {
              u *= random.nextDouble();
            }
            return u;
          }
        }
        """);
    assertSays(compilation, 5, "is replayed from snapshots, and logs nothing");
    assertSays(compilation, 6, "logs in each iteration what cannot run again at Model.java:7");
  }

  @Test
  void saysWhatALoopKeeps() {
    assertSays(EXPLAINED, 7, "is differentiated one iteration at a time");
    assertSays(EXPLAINED, 12, "stores state in each iteration");
    assertSays(EXPLAINED, 12, "recomputes x[t], rate");
  }

  @Test
  void saysNothingUnasked() {
    assertEquals(List.of(), Javac.withFluxion().compile(MODEL).diagnostics());
  }

  @Test
  void optionsSwitchLanesOff() {
    assertTrue(EXPLAINED.generatedSource("ModelGrad").contains("inStrips"));
    for (String option : List.of("-Afluxion.optimize=false", "-Afluxion.lanes=never")) {
      Compilation scalar =
          Javac.withFluxion().options("-Afluxion.explain", option).compile(MODEL);
      assertSays(scalar, 7, "because an option has switched them off");
      assertFalse(scalar.generatedSource("ModelGrad").contains("inStrips"));
    }
  }

  @Test
  void refusesAnUnknownPolicy() {
    List<Message> errors =
        Javac.withFluxion().options("-Afluxion.lanes=some").compile(MODEL).errors();
    assertTrue(
        errors.get(0).text().contains("\"some\" is not auto, always or never"), errors.toString());
  }
}
