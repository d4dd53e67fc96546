package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LoopsTest {
  @Test
  void agreesWithRunningTheLoop() {
    for (int step : new int[] {-3, -2, -1, 1, 2, 3}) {
      for (int to = -8; to <= 8; to++) {
        int trips = 0;
        int i = 1;
        for (; step > 0 ? i < to : i > to; i += step) {
          trips++;
        }
        assertEquals(trips, Loops.trips(1, to, step));
        assertEquals(i - step, Loops.last(1, to, step));
      }
    }
  }

  @Test
  void extremeBoundsDoNotOverflow() {
    assertEquals(3, Loops.trips(Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE));
    assertEquals(2, Loops.trips(Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE));
    assertEquals(Integer.MAX_VALUE - 1, Loops.last(Integer.MIN_VALUE, Integer.MAX_VALUE, 1));
  }

  @Test
  void uncountableLoopsAreRefused() {
    assertEquals(0, Loops.trips(0, 1, 0));
    assertThrowsSaying(IllegalArgumentException.class, () -> Loops.trips(1, 0, 0), "never ends");
    assertThrowsSaying(
        IllegalArgumentException.class, () -> Loops.trips(-1, Integer.MAX_VALUE, 1), "2^31");
  }
}
