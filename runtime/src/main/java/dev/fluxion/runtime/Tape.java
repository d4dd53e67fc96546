package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one call's forward sweep keeps for its backward sweep. For generated code only.
 *
 * <p>A tape is three independent stacks: doubles; integers, which also holds longs, booleans and
 * floats; and objects. Each is a chain of arrays that are reused between calls and never copied, so
 * only memory limits its size. One thread uses a tape at a time.
 */
public final class Tape extends CacheLinePadding implements AutoCloseable {
  private static final int FIRST_CHUNK_LENGTH = 1024;

  /** Small, because a parallel loop inside a long serial one keeps many worker tapes at once. */
  private static final int FIRST_WORKER_CHUNK_LENGTH = 8;

  private static final double[] NO_DOUBLES = {};
  private static final int[] NO_INTS = {};
  private static final @Nullable Object[] NO_OBJECTS = {};

  // Each stack's top array is held here as well as in its chunk, to save a load on every push.
  private double[] doubles = NO_DOUBLES;
  private int doubleTop;
  private Chunk<double[]> doubleChunk = Chunk.base(NO_DOUBLES);

  private int[] ints = NO_INTS;
  private int intTop;
  private Chunk<int[]> intChunk = Chunk.base(NO_INTS);

  private @Nullable Object[] objects = NO_OBJECTS;
  private int objectTop;
  private Chunk<@Nullable Object[]> objectChunk = Chunk.<@Nullable Object[]>base(NO_OBJECTS);

  private final @Nullable Tape parent;
  private @Nullable Blanks blanks;
  private @Nullable Claims claims;
  private final Identities identities;
  private @Nullable Crew spareCrew;
  private boolean open;
  private long charged;
  private long recomputed;

  /** Makes a worker tape of {@code parent}, or with null a tape for the pool. */
  Tape(@Nullable Tape parent) {
    this.parent = parent;
    identities = parent == null ? new Identities() : parent.identities;
  }

  /** Returns an empty tape from this thread's pool. Tapes open at the same time are distinct. */
  public static Tape open() {
    Tape tape = TapePool.take();
    tape.open = true;
    return tape;
  }

  /**
   * Empties this tape, whatever state it is in, and returns it to the pool. Does nothing to a tape
   * that is already closed, or to a worker's, which {@link Workers} recycles.
   */
  @Override
  public void close() {
    if (open) {
      open = false;
      clear();
      TapePool.put(this);
    }
  }

  /** Pushes onto the double stack. */
  public void pushDouble(double value) {
    if (doubleTop == doubles.length) {
      advanceDoubles(1);
    }
    doubles[doubleTop++] = value;
  }

  /** Undoes {@link #pushDouble}. */
  public double popDouble() {
    if (doubleTop == 0) {
      retreatDoubles();
    }
    return doubles[--doubleTop];
  }

  /** Pushes onto the integer stack. */
  public void pushInt(int value) {
    if (intTop == ints.length) {
      advanceInts();
    }
    ints[intTop++] = value;
  }

  /** Undoes {@link #pushInt}. */
  public int popInt() {
    if (intTop == 0) {
      retreatInts();
    }
    return ints[--intTop];
  }

  /** Pushes a float's raw bits onto the integer stack. */
  public void pushFloat(float value) {
    pushInt(Float.floatToRawIntBits(value));
  }

  /** Undoes {@link #pushFloat}. */
  public float popFloat() {
    return Float.intBitsToFloat(popInt());
  }

  /** Pushes a long onto the integer stack. */
  public void pushLong(long value) {
    pushInt((int) value);
    pushInt((int) (value >>> 32));
  }

  /** Undoes {@link #pushLong}. */
  public long popLong() {
    long high = popInt();
    return (high << 32) | Integer.toUnsignedLong(popInt());
  }

  /** Pushes a boolean onto the integer stack. */
  public void pushBoolean(boolean value) {
    pushInt(value ? 1 : 0);
  }

  /** Undoes {@link #pushBoolean}. */
  public boolean popBoolean() {
    return popInt() != 0;
  }

  /** Pushes onto the object stack. */
  public void pushObject(@Nullable Object value) {
    if (objectTop == objects.length) {
      advanceObjects();
    }
    objects[objectTop++] = value;
  }

  /** Undoes {@link #pushObject}. The caller knows the type, and whether it pushed null. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  public <T extends @Nullable Object> T popObject() {
    if (objectTop == 0) {
      retreatObjects();
    }
    Object value = objects[--objectTop];
    objects[objectTop] = null;
    return (T) value;
  }

  /**
   * Claims a block of {@code count * width} contiguous doubles on the double stack, so that a loop
   * of known length can store by index. The block's initial contents are arbitrary.
   *
   * @return the block's offset in {@link #strip()}
   * @throws IllegalArgumentException if the block is too large for one array
   */
  public int reserve(int count, int width) {
    int length = blockLength(count, width);
    if (length > doubles.length - doubleTop) {
      advanceDoubles(length);
    }
    int offset = doubleTop;
    doubleTop = offset + length;
    return offset;
  }

  /**
   * Pops the block that {@link #reserve} claimed with the same arguments. Its contents stay valid
   * until the next push or reservation.
   *
   * @return the block's offset in {@link #strip()}
   */
  public int release(int count, int width) {
    int length = blockLength(count, width);
    if (length > doubleTop) {
      retreatToBlock(length);
    }
    doubleTop -= length;
    return doubleTop;
  }

  /**
   * Returns the array that holds the block just reserved or released. Call it before anything else
   * touches the double stack.
   */
  public double[] strip() {
    return doubles;
  }

  /**
   * Returns a shadow for an array that carries no derivative: zeros of the same shape. The shadow
   * of a rank-1 array is made once and then kept, by the array's identity, until this tape closes.
   * Outer levels are built afresh, because rows may have been replaced since the last call.
   */
  @SuppressWarnings("unchecked")
  public <A extends @Nullable Object> A blank(A array) {
    if (array == null) {
      return array;
    }
    if (blanks == null) {
      blanks = new Blanks();
    }
    return (A) blanks.of(array);
  }

  /** Returns the shadow that this call keeps for an object's identity, and makes it if there is none. */
  public <S> S shadow(Object object, Supplier<S> maker) {
    return identities.ofObject(object, maker);
  }

  /**
   * Returns an array's shadow: {@code known} unless that is null, or else the one that this call keeps
   * for the array's identity, which starts as zeros. What is null or no array gets {@code known}.
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  public <A extends @Nullable Object> A find(@Nullable Object array, @Nullable Object known) {
    return (A)
        (known != null || array == null || !array.getClass().isArray()
            ? known
            : identities.ofArray(array));
  }

  /**
   * Makes a shadow the one that {@link #shadow} and {@link #find} give for an object or an array, and
   * does the same for an array's elements. Nulls are skipped.
   *
   * @throws IllegalArgumentException if one of them already has another
   */
  public void register(@Nullable Object primal, @Nullable Object shadow) {
    identities.register(primal, shadow);
  }

  Identities identities() {
    return identities;
  }

  /** Remembers {@code array} and its rows as argument {@code name} until this tape closes. */
  public void claim(String name, @Nullable Object array) {
    if (claims == null) {
      claims = new Claims();
    }
    claims.add(name, array);
  }

  /**
   * Returns {@code array}, having checked that it shares no storage with a claimed argument. A
   * worker's tape also sees the claims of the tape it was started from. Empty arrays have no
   * storage.
   *
   * @param description where the array came from, such as {@code "Model.TABLE"}
   * @throws IllegalArgumentException if the array or one of its rows is claimed
   */
  public <A extends @Nullable Object> A unclaimed(A array, String description) {
    for (Tape tape = this; tape != null; tape = tape.parent) {
      if (tape.claims != null) {
        tape.claims.requireUnclaimed(array, description);
      }
    }
    return array;
  }

  /**
   * Returns empty worker tapes. Crews come back in the reverse of the order they left, so on the
   * next call each loop gets the tapes that have already grown to fit it.
   */
  Crew takeCrew(int workers) {
    Crew crew = spareCrew == null ? new Crew() : spareCrew;
    crew.resize(workers, this);
    spareCrew = crew.nextSpare;
    return crew;
  }

  TapeImage image(Copier copier) {
    return new TapeImage(
        doubleChunk.copyInUse(doubleTop, Arrays::copyOf),
        intChunk.copyInUse(intTop, Arrays::copyOf),
        objectChunk.copyInUse(objectTop, Arrays::copyOf),
        copier);
  }

  /** Copies the shadows that go by the identities of objects. No backward sweep looks up an array. */
  IdentityHashMap<Object, Object> identified(Copier copier) {
    IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
    identities.forEach((primal, shadow) -> {
      if (!primal.getClass().isArray()) {
        // In a nested derivative, the object may be a shadow itself.
        copies.put(copier.of(primal), copier.of(shadow));
      }
    });
    return copies;
  }

  /** Counts memory that is held for the backward sweep outside the stacks. Negative gives it back. */
  void charge(long bytes) {
    charged += bytes;
  }

  /** Counts steps that ran again because they were not recorded. */
  void recomputed(long steps) {
    recomputed += steps;
  }

  void recycle(Crew crew) {
    crew.clear();
    crew.nextSpare = spareCrew;
    spareCrew = crew;
  }

  void clear() {
    charged = 0;
    recomputed = 0;
    if (!doubleChunk.isFirst()) {
      doubleChunk = doubleChunk.first();
      doubles = doubleChunk.entries;
    }
    doubleTop = 0;
    if (!intChunk.isFirst()) {
      intChunk = intChunk.first();
      ints = intChunk.entries;
    }
    intTop = 0;
    while (objectTop > 0 || !objectChunk.isFirst()) {
      Object abandoned = popObject();
      if (abandoned instanceof Crew crew) {
        recycle(crew);
      }
    }
    if (blanks != null) {
      blanks.clear();
    }
    if (claims != null) {
      claims.clear();
    }
    if (parent == null) {
      identities.clear();
    }
  }

  private static int blockLength(int count, int width) {
    long length = (long) count * width;
    if ((count | width) < 0 || length > Chunk.MAX_BLOCK_LENGTH) {
      throw badBlock(count, width);
    }
    return (int) length;
  }

  private static IllegalArgumentException badBlock(int count, int width) {
    String reason = (count | width) < 0
        ? "a size is negative."
        : "that is more than one array holds. Split the loop into nested, shorter loops.";
    return new IllegalArgumentException(
        "Cannot record " + count + " iterations of " + width + " doubles each: " + reason);
  }

  private int minChunkLength() {
    return parent == null ? FIRST_CHUNK_LENGTH : FIRST_WORKER_CHUNK_LENGTH;
  }

  private void advanceDoubles(int needed) {
    doubleChunk = doubleChunk.advance(doubleTop, needed, minChunkLength(), double[]::new);
    doubles = doubleChunk.entries;
    doubleTop = 0;
  }

  private void retreatDoubles() {
    doubleChunk = doubleChunk.retreat();
    doubles = doubleChunk.entries;
    doubleTop = doubleChunk.used;
  }

  private void retreatToBlock(int length) {
    if (doubleTop == 0) {
      retreatDoubles();
    }
    if (length > doubleTop) {
      throw new IllegalStateException("No block of " + length + " doubles is on top of the tape.");
    }
  }

  private void advanceInts() {
    intChunk = intChunk.advance(intTop, 1, minChunkLength(), int[]::new);
    ints = intChunk.entries;
    intTop = 0;
  }

  private void retreatInts() {
    intChunk = intChunk.retreat();
    ints = intChunk.entries;
    intTop = intChunk.used;
  }

  private void advanceObjects() {
    objectChunk = objectChunk.advance(objectTop, 1, minChunkLength(), Object[]::new);
    objects = objectChunk.entries;
    objectTop = 0;
  }

  private void retreatObjects() {
    objectChunk = objectChunk.retreat();
    objects = objectChunk.entries;
    objectTop = objectChunk.used;
  }
}
