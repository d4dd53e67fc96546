package dev.fluxion.runtime;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One link in the chain of arrays behind a tape's stack. Links above the top are kept for reuse.
 *
 * @param <A> the array type
 */
final class Chunk<A> {
  /**
   * Just under 256 KiB of doubles, header included, so that full chunks pack into the collector's
   * regions and are never humongous objects.
   */
  static final int MAX_LENGTH = (1 << 15) - 16;

  /** A block must be contiguous, so it may need a longer chunk: up to the JVM's longest array. */
  static final int MAX_BLOCK_LENGTH = Integer.MAX_VALUE - 8;

  final A entries;

  /** How many entries are in use. Meaningful only while the stack's top is in a later chunk. */
  int used;

  private @Nullable Chunk<A> below;
  private @Nullable Chunk<A> above;

  /** Starts a chain. Its base has no room, so a stack that is never used costs no array. */
  static <A> Chunk<A> base(A empty) {
    return new Chunk<>(empty, null);
  }

  private Chunk(A entries, @Nullable Chunk<A> below) {
    this.entries = entries;
    this.below = below;
  }

  /**
   * Leaves this chunk with {@code used} entries in it, for one with room for {@code needed}.
   *
   * @param minLength the least length of a new chunk
   */
  Chunk<A> advance(int used, int needed, int minLength, IntFunction<A> allocator) {
    this.used = used;
    Chunk<A> spare = above;
    if (spare != null && spare.length() >= needed) {
      return spare;
    }
    if (used == 0 && below != null) {
      // Replace this chunk, or a run of ever larger blocks would leave a trail of empty ones.
      return below.allocateAbove(needed, minLength, allocator);
    }
    return allocateAbove(needed, minLength, allocator);
  }

  /** Puts a new chunk above this one, in place of any that is there. */
  private Chunk<A> allocateAbove(int needed, int minLength, IntFunction<A> allocator) {
    Chunk<A> replaced = above;
    long length = Math.max(needed, Math.min(MAX_LENGTH, Math.max(minLength, 2L * length())));
    if (replaced != null) {
      // Some slack, so that slowly growing blocks do not each need a new array.
      length = Math.max(length, Math.min(MAX_BLOCK_LENGTH, replaced.length() * 9L / 8));
    }
    Chunk<A> fresh = new Chunk<>(allocator.apply((int) length), this);
    if (replaced != null && replaced.above != null) {
      fresh.above = replaced.above;
      replaced.above.below = fresh;
    }
    above = fresh;
    return fresh;
  }

  /** Returns the nearest chunk below this one that holds an entry. */
  Chunk<A> retreat() {
    for (Chunk<A> chunk = below; chunk != null; chunk = chunk.below) {
      if (chunk.used > 0) {
        return chunk;
      }
    }
    throw new IllegalStateException("More was popped from the tape than was pushed.");
  }

  /** Copies the entries in use, lowest chunk first, given how many this one has at the top. */
  List<A> copyInUse(int top, BiFunction<A, Integer, A> copyOf) {
    List<A> copies = new ArrayList<>();
    int count = top;
    for (Chunk<A> chunk = this; chunk.below != null; chunk = chunk.below, count = chunk.used) {
      if (count > 0) {
        copies.add(copyOf.apply(chunk.entries, count));
      }
    }
    Collections.reverse(copies);
    return copies;
  }

  /** Whether no chunk below this one has room for entries. */
  boolean isFirst() {
    return below == null || below.below == null;
  }

  /** Returns the chunk in which an empty stack starts. */
  Chunk<A> first() {
    Chunk<A> chunk = this;
    while (chunk.below != null && !chunk.isFirst()) {
      chunk = chunk.below;
    }
    return chunk;
  }

  private int length() {
    return Array.getLength(entries);
  }
}
