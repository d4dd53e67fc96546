package dev.fluxion.samples.wave;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.samples.common.ExitStatus;
import dev.fluxion.samples.common.Outcome;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Runs the sample on a coarse grid. */
class MainTest {
  private static final Membrane COARSE = new Membrane(24, 40);

  private static Outcome run(String... args) {
    return Outcome.of((words, out, err) -> Main.run(words, COARSE, out, err), args);
  }

  @Test
  void recoversTheSpeeds() {
    Outcome outcome = run();
    assertEquals(ExitStatus.SUCCESS, outcome.status(), outcome::out);
    assertTrue(outcome.out().contains("Every speed is within"), outcome::out);
    assertTrue(outcome.out().contains("The picture is"), outcome::out);
  }

  @Test
  void theGradientIsTheSlopeOfTheMisfit() {
    double[] heard = COARSE.traces(Main.TRUE_SPEEDS);
    double[] speeds = Arrays.stream(Main.TRUE_SPEEDS).map(Math::sqrt).toArray();
    double[] gradient = MembraneGrad.misfit(COARSE, speeds, heard).dSpeeds();
    for (int knot = 0; knot < speeds.length; knot++) {
      double[] up = speeds.clone();
      double[] down = speeds.clone();
      up[knot] += 1e-5;
      down[knot] -= 1e-5;
      double slope = (COARSE.misfit(up, heard) - COARSE.misfit(down, heard)) / 2e-5;
      assertEquals(slope, gradient[knot], 1e-5 * Math.abs(slope));
    }
  }

  @Test
  void theBenchmarkReportsOneReplayOfEachSample() {
    Outcome outcome = run("benchmark");
    assertEquals(ExitStatus.SUCCESS, outcome.status());
    assertTrue(outcome.out().contains(" 40 steps recomputed"), outcome::out);
  }

  @Test
  void anUnknownCommandGetsTheUsage() {
    Outcome outcome = run("inverse");
    assertEquals(ExitStatus.BAD_USAGE, outcome.status());
    assertTrue(outcome.err().startsWith("unknown command inverse"), outcome::err);
  }
}
