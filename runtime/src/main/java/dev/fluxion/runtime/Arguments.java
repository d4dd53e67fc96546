package dev.fluxion.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks on the arguments of a generated method, which name them. For generated code only. */
public final class Arguments {
  private Arguments() {}

  /** Throws {@link NullPointerException} if {@code value} is null. */
  public static void requireNonNull(@Nullable Object value, String name) {
    if (value == null) {
      throw new NullPointerException(name + " must not be null");
    }
  }

  /**
   * Checks that a buffer of derivatives has the shape of its array, null rows included.
   *
   * @throws NullPointerException if the buffer is null
   * @throws IllegalArgumentException if the shapes differ
   */
  public static void requireShape(
      @Nullable Object buffer, String bufferName, @Nullable Object array, String arrayName) {
    requireNonNull(buffer, bufferName);
    Mismatch mismatch = firstMismatch(buffer, array);
    if (mismatch != null) {
      throw new IllegalArgumentException("%s %s, but %s %s"
          .formatted(
              bufferName + mismatch.path(),
              mismatch.buffer(),
              arrayName + mismatch.path(),
              mismatch.array()));
    }
  }

  /**
   * Throws {@link IllegalArgumentException} if two arguments, of any ranks, share an array at any
   * level. Null and empty arrays do not count.
   */
  public static void requireDistinct(
      @Nullable Object a, String aName, @Nullable Object b, String bName) {
    Object shared = Aliases.shared(a, b);
    if (shared != null) {
      throw sameArray(
          aName + Aliases.pathsTo(shared, a).get(0),
          bName + Aliases.pathsTo(shared, b).get(0));
    }
  }

  /**
   * Throws {@link IllegalArgumentException} if a row appears twice in {@code array}, at any level.
   * Null and empty rows do not count.
   */
  public static void requireDistinctRows(@Nullable Object array, String name) {
    Object repeated = Aliases.repeated(array);
    if (repeated != null) {
      List<String> paths = Aliases.pathsTo(repeated, array);
      throw sameArray(name + paths.get(0), name + paths.get(1));
    }
  }

  

  private static IllegalArgumentException sameArray(String first, String second) {
    return new IllegalArgumentException(first + " and " + second
        + " are the same array, but must be distinct. Pass a copy of one.");
  }

  private static @Nullable Mismatch firstMismatch(@Nullable Object buffer, @Nullable Object array) {
    if (buffer == array) {
      return null;
    }
    if (buffer == null || array == null || Rows.length(buffer) != Rows.length(array)) {
      return new Mismatch("", Rows.describe(buffer), Rows.describe(array));
    }
    if (buffer instanceof Object[] bufferRows && array instanceof Object[] rows) {
      for (int i = 0; i < rows.length; i++) {
        Mismatch inner = firstMismatch(bufferRows[i], rows[i]);
        if (inner != null) {
          return new Mismatch("[" + i + "]" + inner.path(), inner.buffer(), inner.array());
        }
      }
    }
    return null;
  }

  /** Where two shapes differ, and a description of each there. */
  private record Mismatch(String path, String buffer, String array) {}
}
