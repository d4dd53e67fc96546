package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class IdentitiesTest {
  private final Identities identities = new Identities();

  private record Point(double x) {}

  @Test
  void equalObjectsHaveShadowsOfTheirOwn() {
    Point point = new Point(1);
    Object shadow = identities.ofObject(point, Object::new);

    assertSame(shadow, identities.ofObject(point, Object::new));
    assertNotSame(shadow, identities.ofObject(new Point(1), Object::new));
    identities.clear();
    assertNotSame(shadow, identities.ofObject(point, Object::new));
  }

  @Test
  void sharedRowsShareABlankShadow() {
    double[] row = {1, 2};
    double[][] shadow = (double[][]) identities.ofArray(new double[][] {row, null, row});

    assertArrayEquals(new double[2], shadow[0]);
    assertNull(shadow[1]);
    assertSame(shadow[0], shadow[2]);
    assertSame(shadow[0], identities.ofArray(row));
  }

  @Test
  void registersRowsAndRefusesASecondShadow() {
    double[][] primal = {{1}};
    double[][] shadow = {{0}};
    identities.register(primal, shadow);
    identities.register(primal, shadow);

    assertSame(shadow[0], identities.ofArray(primal[0]));
    assertThrows(
        IllegalArgumentException.class, () -> identities.register(primal[0], new double[1]));
  }
}
