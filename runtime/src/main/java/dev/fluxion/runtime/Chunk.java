package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/**
 * One link of a {@link Chain}.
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

  final int length;

  /** An empty array while the chunk is spilled. */
  A entries;

  /** How many entries are in use. Meaningful only while the stack's top is in a later chunk. */
  int used;

  /** How many entries are in use in the chunks below. */
  long start;

  /** How much of its length counts against the budget. */
  int counted;

  /** The length of the long block that it was entered for, or else zero. */
  int opener;

  SpillFile.@Nullable Extent spilled;

  /** Itself, for the lowest. */
  Chunk<A> below = this;

  @Nullable
  Chunk<A> above;

  Chunk(A entries, int length) {
    this.entries = entries;
    this.length = length;
  }
}
