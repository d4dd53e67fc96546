package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class GradientsTest {
  @Test
  void stopReturnsItsArgument() {
    assertEquals(-0.0, Gradients.stop(-0.0));
    assertEquals(1.5f, Gradients.stop(1.5f));
  }
}
