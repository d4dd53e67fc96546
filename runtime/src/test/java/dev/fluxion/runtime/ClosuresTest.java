package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class ClosuresTest {
  private static final Closures.Body DOUBLING =
      (proxy, arguments) -> 2 * (Double) Objects.requireNonNull(arguments[0]);

  private interface Curve {
    double at(double t) throws IOException;

    default double twice(double t) throws IOException {
      return at(at(t));
    }
  }

  private static Curve curve(Closures.Body body) {
    return (Curve) Closures.proxy(MethodHandles.lookup(), body, Curve.class);
  }

  @Test
  void runsTheBodyAndDefaultMethodsOfAPrivateInterface() throws IOException {
    assertEquals(6, curve(DOUBLING).at(3));
    assertEquals(12, curve(DOUBLING).twice(3));
  }

  @Test
  void throwsWhatTheBodyThrows() {
    IOException failure = new IOException();
    Curve failing = curve((proxy, arguments) -> {
      throw failure;
    });

    assertSame(failure, assertThrows(IOException.class, () -> failing.twice(1)));
  }

  @Test
  void goesByIdentityAsALambdaDoes() {
    Curve first = curve(DOUBLING);
    Curve second = curve(DOUBLING);

    assertNotEquals(first, second);
    assertEquals(2, new HashSet<>(List.of(first, second, first)).size());
  }

  @Test
  void findsOnlyItsOwnBodies() {
    Curve plain = t -> t;

    assertSame(DOUBLING, Closures.bodyOf(curve(DOUBLING)));
    assertNull(Closures.bodyOf(plain));
    assertNull(Closures.bodyOf(null));
  }

  @Test
  void readsConstantCollectionsEvenBeforeTheyAreSet() {
    assertEquals("b", Closures.element(List.of("a", "b"), 1));
    assertEquals("b", Closures.element(Map.of("a", "b"), "a"));
    assertNull(Closures.element(null, 0));
  }
}
