package dev.fluxion.runtime;

import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The arrays behind one of a tape's stacks. The lowest is small, and costs nothing of the budget. Those above
 * the top are spares, kept for reuse. Spilled ones are always the oldest, so a top that wavers causes no traffic.
 *
 * @param <A> the array type
 */
final class Chain<A> {
  /** A budget holds at least this many chunks, so that a little spills at a time. */
  private static final int CHUNKS_PER_BUDGET = 64;

  /** For a report, a chunk is a small part of its stack, since it all goes to one line. */
  private static final int CHUNKS_PER_REPORT = 256;

  private static final int MIN_ROOM = 8;

  private final Kind<A> kind;
  private final Account account;
  private final Chunk<A> base;
  private final int maxLength;
  private Chunk<A> top;

  /** The highest chunk that is spilled, or else the base. */
  private Chunk<A> lastSpilled;

  private long spareLength;

  /** What counts against the budget, in the heap or not. */
  private long countedLength;

  private long spilledLength;

  /** What a stack holds. Only numbers can spill. */
  record Kind<A>(int width, boolean spills, IntFunction<A> allocator, A none) {
    static final Kind<double[]> DOUBLES =
        new Kind<>(Double.BYTES, true, double[]::new, new double[0]);
    static final Kind<int[]> INTS = new Kind<>(Integer.BYTES, true, int[]::new, new int[0]);
    static final Kind<@Nullable Object[]> OBJECTS =
        new Kind<@Nullable Object[]>(Sizes.REFERENCE, false, Object[]::new, new Object[0]);
  }

  Chain(Kind<A> kind, Account account, int baseLength) {
    this.kind = kind;
    this.account = account;
    base = new Chunk<>(kind.allocator().apply(baseLength), baseLength);
    top = base;
    lastSpilled = base;
    long share = account.ledger.limit() / CHUNKS_PER_BUDGET / kind.width();
    maxLength = (int) clamp(share, MIN_ROOM, Chunk.MAX_LENGTH);
  }

  Chunk<A> top() {
    return top;
  }

  /** Leaves the top chunk with {@code used} entries in it, for an array with room for {@code needed}. */
  A advance(int used, int needed) {
    top.used = used;
    if (used == 0 && top != base) {
      // Or a run of ever larger blocks would leave a trail of empty chunks.
      stepDown();
    }
    Chunk<A> left = top;
    long longest = account.ledger.isReporting()
        ? Math.min(maxLength, (left.start + left.used) / CHUNKS_PER_REPORT)
        : maxLength;
    Chunk<A> next = left.above;
    if (next == null || next.length < needed) {
      next = insert(lengthFor(needed, longest));
    }
    spareLength -= next.length;
    next.start = left.start + left.used;
    next.opener = isLong(needed, longest) ? needed : 0;
    // A spare may be far longer than this call needs. The rest of it counts once it has been
    // filled.
    next.counted = (int) Math.min(next.length, needed + longest);
    long more = next.counted;
    if (left != base && left.spilled == null) {
      more += left.length - left.counted;
      left.counted = left.length;
    }
    top = next;
    count(more);
    if (next.entries == kind.none()) {
      next.entries = allocate(next.length);
    }
    return next.entries;
  }

  /** Room for a block, and for twice what the top chunk took besides a long block. */
  private int lengthFor(int needed, long longest) {
    if (account.ledger.isReporting() && isLong(needed, longest)) {
      return needed;
    }
    long room = clamp(2L * (top.used - top.opener), MIN_ROOM, longest);
    // Uneven lengths keep the ends of chunks, where lines are sampled, out of step with loops.
    room -=
        Math.floorMod(Long.hashCode((top.start + top.used) * 0x9E3779B97F4A7C15L), room / 4 + 1);
    long length = Math.min(needed + room, Math.max(needed, longest));
    if (top.above != null) {
      // Some slack, so that slowly growing blocks do not each need a new array.
      length = Math.max(length, Math.min(Chunk.MAX_BLOCK_LENGTH, top.above.length * 9L / 8));
    }
    return (int) length;
  }

  private static boolean isLong(int block, long longest) {
    return block > longest / 16;
  }

  /** Puts a spare without an array above the top, in place of any that is there. */
  private Chunk<A> insert(int length) {
    Chunk<A> fresh = new Chunk<>(kind.none(), length);
    Chunk<A> replaced = top.above;
    if (replaced != null) {
      spareLength -= replaced.length;
      fresh.above = replaced.above;
    }
    if (fresh.above != null) {
      fresh.above.below = fresh;
    }
    fresh.below = top;
    top.above = fresh;
    spareLength += length;
    return fresh;
  }

  /** Makes the nearest chunk below that holds an entry the top, and returns it. */
  Chunk<A> retreat() {
    if (top.start == 0) {
      throw new IllegalStateException("More was popped from the tape than was pushed.");
    }
    do {
      stepDown();
    } while (top.used == 0);
    SpillFile.Extent spilled = top.spilled;
    if (spilled != null) {
      // Or every chunk that came back would stay.
      dropSpares();
      top.entries = spilled.read(allocate(top.length));
      unspill(spilled);
    }
    return top;
  }

  /** Goes back to the lowest chunk. */
  void clear() {
    while (top != base) {
      stepDown();
    }
  }

  private void stepDown() {
    Chunk<A> left = top;
    SpillFile.Extent spilled = left.spilled;
    if (spilled != null) {
      unspill(spilled);
    }
    top = left.below;
    spareLength += left.length;
    count(-left.counted);
  }

  private void unspill(SpillFile.Extent extent) {
    top.spilled = null;
    lastSpilled = top.below;
    spilledLength -= top.counted;
    account.ledger.unspill(extent, bytes(top.counted));
  }

  /** The bytes in the heap that could go to the file. */
  long spillableBytes() {
    return top == base ? 0 : bytes(countedLength - spilledLength - top.counted);
  }

  /** Spills the oldest chunk in the heap, of which there must be one below the top. */
  void spillOldest() {
    Chunk<A> oldest = Objects.requireNonNull(lastSpilled.above);
    oldest.spilled = account.ledger.spill(oldest.entries, oldest.used, bytes(oldest.counted));
    oldest.entries = kind.none();
    spilledLength += oldest.counted;
    lastSpilled = oldest;
  }

  /**
   * Lets the top chunk spill too, by putting one without room above it.
   *
   * @return how many entries the new top has
   */
  int seal(int used) {
    dropSpares();
    if (top == base || top.length == 0) {
      return used;
    }
    top.used = used;
    Chunk<A> lid = insert(0);
    lid.start = top.start + used;
    top = lid;
    return 0;
  }

  long spareBytes() {
    return bytes(spareLength);
  }

  void dropSpares() {
    top.above = null;
    spareLength = 0;
  }

  /** Visits each array and how many of its entries are in use, lowest first, given that number for the top. */
  void forEachInUse(int used, ObjIntConsumer<A> action) {
    top.used = used;
    for (Chunk<A> chunk = base; chunk != null; chunk = chunk == top ? null : chunk.above) {
      if (chunk.used > 0) {
        action.accept(
            chunk.spilled == null ? chunk.entries : chunk.spilled.read(allocate(chunk.used)),
            chunk.used);
      }
    }
  }

  private void count(long length) {
    countedLength += length;
    account.add(bytes(length), !kind.spills());
  }

  private A allocate(int length) {
    account.limitSpares();
    try {
      return kind.allocator().apply(length);
    } catch (OutOfMemoryError full) {
      throw account.outOfHeap(full);
    }
  }

  private long bytes(long length) {
    return length * kind.width();
  }

  private static long clamp(long value, long min, long max) {
    return Math.max(min, Math.min(max, value));
  }
}
