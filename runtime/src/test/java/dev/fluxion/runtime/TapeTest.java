package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TapeTest {
  @Test
  void valuesComeBackBitForBit() {
    try (Tape tape = Tape.open()) {
      tape.pushDouble(-0.0);
      tape.pushFloat(Float.intBitsToFloat(0x7fc00123));
      tape.pushLong(0x8000_0001_ffff_fffeL);
      tape.pushBoolean(true);
      tape.pushBoolean(false);
      tape.pushInt(-7);
      tape.pushObject(null);
      assertNull(tape.popObject());
      assertEquals(-7, tape.popInt());
      assertFalse(tape.popBoolean());
      assertTrue(tape.popBoolean());
      assertEquals(0x8000_0001_ffff_fffeL, tape.popLong());
      assertEquals(0x7fc00123, Float.floatToRawIntBits(tape.popFloat()));
      assertEquals(-0.0, tape.popDouble());
    }
  }

  @Test
  void stacksAreIndependentAcrossManyChunks() {
    int n = 4 * Chunk.MAX_LENGTH;
    try (Tape tape = Tape.open()) {
      tape.pushInt(1); // Makes longs straddle chunks.
      for (int i = 0; i < n; i++) {
        tape.pushDouble(i);
        tape.pushLong(-i);
        tape.pushObject(i);
      }
      for (int i = n - 1; i >= 0; i--) {
        assertEquals(i, tape.popDouble());
      }
      for (int i = n - 1; i >= 0; i--) {
        assertEquals(-i, tape.popLong());
      }
      for (int i = n - 1; i >= 0; i--) {
        assertEquals(i, tape.<Integer>popObject());
      }
    }
  }

  @Test
  void blocksAndSingleValuesInterleave() {
    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      Tape tape = new Tape(null);
      for (int reuse = 0; reuse < 3; reuse++) {
        exercise(tape, random, 6);
        tape.pushDouble(1);
        tape.clear();
        assertEmpty(tape);
      }
    }
  }

  static void exercise(Tape tape, Random random, int depth) {
    for (int repeat = 0; depth > 0 && repeat < 2; repeat++) {
      double mark = random.nextDouble();
      int count = random.nextInt(1 << random.nextInt(16));
      if (random.nextBoolean()) {
        int at = tape.reserve(count, 2);
        Arrays.fill(tape.strip(), at, at + 2 * count, mark);
        exercise(tape, random, depth - 1);
        at = tape.release(count, 2);
        assertTrue(Arrays.stream(tape.strip(), at, at + 2 * count).allMatch(x -> x == mark));
      } else {
        for (int i = 0; i < count; i++) {
          tape.pushDouble(mark + i);
        }
        exercise(tape, random, depth - 1);
        for (int i = count - 1; i >= 0; i--) {
          assertEquals(mark + i, tape.popDouble());
        }
      }
    }
  }

  @Test
  void growingBlocksShareFewArrays() {
    Tape tape = new Tape(null);
    Set<double[]> strips = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int count = 40_000; count < 41_000; count++) {
      tape.reserve(count, 1);
      strips.add(tape.strip());
      tape.release(count, 1);
    }
    assertTrue(strips.size() <= 2);
  }

  @Test
  void impossibleBlocksAreRefused() {
    try (Tape tape = Tape.open()) {
      assertThrowsSaying(
          IllegalArgumentException.class, () -> tape.reserve(1 << 30, 4), "one array");
      assertThrowsSaying(IllegalArgumentException.class, () -> tape.reserve(-1, -1), "negative");
      tape.pushDouble(1);
      assertThrows(IllegalStateException.class, () -> tape.release(2, 1));
    }
  }

  @Test
  void closeEmptiesAnAbandonedTapeForReuse() {
    Tape abandoned = Tape.open();
    for (int i = 0; i < 5000; i++) {
      abandoned.pushDouble(i);
      abandoned.pushInt(i);
      abandoned.pushObject(i);
    }
    abandoned.close();
    try (Tape tape = Tape.open()) {
      assertSame(abandoned, tape);
      assertEmpty(tape);
    }
  }

  @Test
  void openTapesAreDistinctEvenAfterClosingTwice() {
    Tape tape = Tape.open();
    tape.close();
    tape.close();
    try (Tape outer = Tape.open();
        Tape inner = Tape.open()) {
      assertNotSame(outer, inner);
    }
  }

  @Test
  void steadyStateAllocatesNothing() {
    double[] x = new double[100];
    Runnable call = () -> {
      try (Tape tape = Tape.open()) {
        tape.claim("x", x);
        for (int i = 0; i < 5000; i++) {
          tape.pushDouble(i);
          tape.pushInt(i);
          tape.pushObject(x);
        }
        tape.reserve(50_000, 2);
      }
    };
    assertTrue(Allocation.steadyBytes(call) < 16);
  }

  @Test
  void blanksOfRowsLastUntilClose() {
    double[] row = {1, 2};
    double[][] matrix = {row, null, row};
    double[] blank;
    try (Tape tape = Tape.open()) {
      blank = tape.blank(row);
      assertArrayEquals(new double[2], blank);
      assertArrayEquals(new double[][] {blank, null, blank}, tape.blank(matrix));
      assertSame(blank, tape.blank(matrix)[2]);
      assertNotSame(tape.blank(matrix), tape.blank(matrix));
      assertArrayEquals(new float[1], tape.blank(new float[] {3}));
      assertNull(tape.blank(null));
    }
    try (Tape tape = Tape.open()) {
      assertNotSame(blank, tape.blank(row));
    }
  }

  @Test
  void claimsCoverRowsAndWorkersUntilClose() {
    double[] row = {1};
    double[] empty = {};
    try (Tape tape = Tape.open()) {
      tape.claim("weights", new double[][] {null, row, empty});
      assertThrowsSaying(
          IllegalArgumentException.class,
          () -> tape.unclaimed(new double[][] {{2}, row}, "Model.TABLE"),
          "weights",
          "Model.TABLE",
          "copy");
      assertThrows(
          IllegalArgumentException.class,
          () -> Workers.run(tape, 2, (own, worker) -> own.unclaimed(row, "Model.ROW")));
      assertSame(empty, tape.unclaimed(empty, "Model.NONE"));
      assertNull(tape.unclaimed(null, "Model.UNSET"));
    }
    try (Tape tape = Tape.open()) {
      assertSame(row, tape.unclaimed(row, "Model.ROW"));
    }
  }

  static void assertEmpty(Tape tape) {
    assertThrows(IllegalStateException.class, tape::popDouble);
    assertThrows(IllegalStateException.class, tape::popInt);
    assertThrows(IllegalStateException.class, tape::popObject);
  }
}
