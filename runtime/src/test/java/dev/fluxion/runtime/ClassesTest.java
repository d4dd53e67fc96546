package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ClassesTest {
  private static final AtomicInteger INITIALISATIONS = new AtomicInteger();

  private static final class Lazy {
    static {
      INITIALISATIONS.incrementAndGet();
    }
  }

  private static final class Unboxing extends AbstractList<Double> {
    @Override
    public Double get(int index) {
      return 0.0;
    }

    @Override
    public int size() {
      return 1;
    }
  }

  @Test
  void testsForTheExactClass() {
    assertTrue(Classes.is(new Unboxing(), Unboxing.class));
    assertFalse(Classes.is(new Unboxing(), AbstractList.class));
    assertFalse(Classes.is(null, Object.class));
  }

  @Test
  void runsStaticBlocksOnce() {
    assertEquals(0, INITIALISATIONS.get());
    Classes.initialise(Lazy.class);
    Classes.initialise(Lazy.class);
    assertEquals(1, INITIALISATIONS.get());
  }

  @Test
  void trustsOnlyTheJdksCollections() {
    assertDoesNotThrow(() -> Classes.requireJdkCollection(new ArrayList<Double>()));
    assertDoesNotThrow(() -> Classes.requireJdkCollection(List.of()));
    Exception refusal = assertThrows(
        UnknownClassException.class, () -> Classes.requireJdkCollection(new Unboxing()));
    assertTrue(String.valueOf(refusal.getMessage()).contains(Unboxing.class.getName()));
  }

  @Test
  void keepsItsOwnRefusalFromTheUsersCatch() {
    Exception users = new UnsupportedOperationException();
    UnknownClassException own = Classes.unknown("receiver", "Curve.at");

    assertSame(users, Classes.caught(users));
    assertSame(own, assertThrows(UnknownClassException.class, () -> Classes.caught(own)));
  }
}
