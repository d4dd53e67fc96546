package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Operations on whole arrays of derivatives, of doubles or floats and of any rank. For generated
 * code only.
 *
 * <p>Methods with a target and a source skip a row that is null in either, and throw {@link
 * IllegalArgumentException} on reaching rows of different lengths.
 */
public final class Shadows {
  private Shadows() {}

  /** Returns zeros in the shape of {@code array}. */
  @SuppressWarnings("unchecked")
  public static <A extends @Nullable Object> A zerosLike(A array) {
    return array == null ? array : (A) Rows.mapLeaves(array, Shadows::zerosLikeLeaf);
  }

  /** Copies every outer level and shares the rank-1 arrays. A rank-1 array is returned as it is. */
  @SuppressWarnings("unchecked")
  public static <A extends @Nullable Object> A copyRows(A array) {
    return array == null ? array : (A) Rows.mapLeaves(array, leaf -> leaf);
  }

  /** Adds {@code source} into {@code target}. */
  public static void add(@Nullable Object target, @Nullable Object source) {
    addScaled(target, source, 1);
  }

  /**
   * Adds {@code scale * source} into {@code target}. Zero stays zero, as in {@link
   * Partials#times(double, double)}.
   */
  public static void addScaled(@Nullable Object target, @Nullable Object source, double scale) {
    if (target == null || source == null) {
      return;
    }
    int length = commonLength(target, source);
    if (target instanceof double[] doubles) {
      Kernels.axpy(scale, (double[]) source, 0, doubles, 0, length);
    } else if (target instanceof float[] floats) {
      addScaledLeaf(floats, (float[]) source, scale);
    } else {
      for (int i = 0; i < length; i++) {
        addScaled(((Object[]) target)[i], ((Object[]) source)[i], scale);
      }
    }
  }

  /** Returns how many numbers an array holds. */
  public static long size(@Nullable Object array) {
    if (!(array instanceof Object[] rows)) {
      return array == null ? 0 : Rows.length(array);
    }
    long size = 0;
    for (Object row : rows) {
      size += size(row);
    }
    return size;
  }

  /** Copies the elements of {@code source} into {@code target}, which keeps its own rows. */
  public static void assign(@Nullable Object target, @Nullable Object source) {
    if (target == null || source == null) {
      return;
    }
    int length = commonLength(target, source);
    if (target instanceof Object[] rows) {
      for (int i = 0; i < length; i++) {
        assign(rows[i], ((Object[]) source)[i]);
      }
    } else {
      System.arraycopy(source, 0, target, 0, length);
    }
  }

  /**
   * Adds the caller's {@code buffer} into the shadow of an argument whose rows the method may have
   * replaced. A row of the buffer that no longer matches its target must hold nothing but zeros.
   *
   * @param name what to call the buffer's argument in a message
   * @throws IllegalArgumentException if such a row holds anything else; nothing is written then
   */
  public static void addFinal(String name, @Nullable Object target, @Nullable Object buffer) {
    String path = firstMisfit(target, buffer);
    if (path != null) {
      throw new IllegalArgumentException(
          "The method changed the shape of %s%s, so the adjoint passed for its final contents does not fit. Pass zeros there, or an argument that already has its final shape."
              .formatted(name, path));
    }
    addWhereFitting(target, buffer);
  }

  /** Returns the subscripts of the first row of the buffer that is needed but does not fit. */
  private static @Nullable String firstMisfit(@Nullable Object target, @Nullable Object buffer) {
    if (target == null || buffer == null || Rows.length(target) != Rows.length(buffer)) {
      return isAllZero(buffer) ? null : "";
    }
    if (buffer instanceof Object[] rows) {
      for (int i = 0; i < rows.length; i++) {
        String path = firstMisfit(((Object[]) target)[i], rows[i]);
        if (path != null) {
          return "[" + i + "]" + path;
        }
      }
    }
    return null;
  }

  private static void addWhereFitting(@Nullable Object target, @Nullable Object buffer) {
    if (target == null || buffer == null || Rows.length(target) != Rows.length(buffer)) {
      return;
    }
    if (buffer instanceof Object[] rows) {
      for (int i = 0; i < rows.length; i++) {
        addWhereFitting(((Object[]) target)[i], rows[i]);
      }
    } else {
      add(target, buffer);
    }
  }

  static boolean isAllZero(@Nullable Object array) {
    if (array instanceof double[] doubles) {
      for (double element : doubles) {
        if (element != 0) {
          return false;
        }
      }
    } else if (array instanceof float[] floats) {
      for (float element : floats) {
        if (element != 0) {
          return false;
        }
      }
    } else if (array != null) {
      for (Object row : (Object[]) array) {
        if (!isAllZero(row)) {
          return false;
        }
      }
    }
    return true;
  }

  private static Object zerosLikeLeaf(Object leaf) {
    return leaf instanceof double[] doubles
        ? new double[doubles.length]
        : new float[((float[]) leaf).length];
  }

  private static void addScaledLeaf(float[] target, float[] source, double scale) {
    for (int i = 0; i < target.length; i++) {
      target[i] += (float) Partials.times(scale, source[i]);
    }
  }

  private static int commonLength(Object target, Object source) {
    int length = Rows.length(target);
    if (length != Rows.length(source)) {
      throw new IllegalArgumentException(
          "Shapes differ: a row of the target %s, but the source's %s."
              .formatted(Rows.describe(target), Rows.describe(source)));
    }
    return length;
  }
}
