package dev.fluxion.runtime;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The inner loops of backward sweeps, each over {@code 0 <= i < n}. For generated code only.
 *
 * <p>They use SIMD when the JVM was started with {@code --add-modules jdk.incubator.vector}. Sums
 * are reordered, but always in the same way on one machine with the same flags. The other kernels
 * give exactly the bits of a plain loop. With {@code n <= 0} no array is touched, so any may be
 * null. As in {@link Partials#times}, a product with a zero factor is zero whatever the others are.
 * The range written may be the same as a range read, but must not partly overlap it.
 */
public final class Kernels {
  private static final boolean VECTORISED = linkVectorApi();

  /** Below this length, setting up vectors or partial sums costs more than it saves. */
  private static final int SHORT = 8;

  private Kernels() {}

  /** Whether the kernels run on the Vector API. */
  public static boolean vectorised() {
    return VECTORISED;
  }

  /** Returns the sum of {@code x[xAt + i] * y[yAt + i]}. */
  public static double dot(double[] x, int xAt, double[] y, int yAt, int n) {
    double sum = ieeeDot(x, xAt, y, yAt, n);
    return Double.isNaN(sum) ? PlainKernels.carefulDot(x, xAt, y, yAt, n) : sum;
  }

  private static double ieeeDot(double[] x, int xAt, double[] y, int yAt, int n) {
    if (n < SHORT) {
      double sum = 0;
      for (int i = 0; i < n; i++) {
        sum += x[xAt + i] * y[yAt + i];
      }
      return sum;
    }
    return VECTORISED ? VectorKernels.dot(x, xAt, y, yAt, n) : PlainKernels.dot(x, xAt, y, yAt, n);
  }

  /** Returns the sum of {@code x[xAt + i]}. */
  public static double sum(double[] x, int xAt, int n) {
    if (n < SHORT) {
      double sum = 0;
      for (int i = 0; i < n; i++) {
        sum += x[xAt + i];
      }
      return sum;
    }
    return VECTORISED ? VectorKernels.sum(x, xAt, n) : PlainKernels.sum(x, xAt, n);
  }

  /** Does {@code y[yAt + i] += a * x[xAt + i]}. */
  public static void axpy(double a, double[] x, int xAt, double[] y, int yAt, int n) {
    if (a == 0 || !Double.isFinite(a)) {
      PlainKernels.carefulAxpy(a, x, xAt, y, yAt, n);
    } else if (VECTORISED && n >= SHORT) {
      VectorKernels.axpy(a, x, xAt, y, yAt, n);
    } else {
      PlainKernels.axpy(a, x, xAt, y, yAt, n);
    }
  }

  /**
   * Does {@link #axpy}, in IEEE arithmetic, in the place of one of the user's own loops, if that is faster and nothing
   * could tell the difference. Otherwise it does nothing, whatever its arguments are.
   *
   * @return whether it did
   */
  public static boolean tryAxpy(
      double a, double @Nullable [] x, int xAt, double @Nullable [] y, int yAt, int n) {
    if (!VECTORISED || n < 2 * SHORT || x == null || y == null || x == y) {
      return false;
    }
    if ((xAt | yAt) < 0 || n > x.length - xAt || n > y.length - yAt) {
      return false;
    }
    VectorKernels.axpy(a, x, xAt, y, yAt, n);
    return true;
  }

  /** Does {@code y[yAt + i] += a * (x[xAt + i] * z[zAt + i])}. */
  public static void multiplyAdd(
      double a, double[] x, int xAt, double[] z, int zAt, double[] y, int yAt, int n) {
    int done =
        VECTORISED && n >= SHORT ? VectorKernels.multiplyAdd(a, x, xAt, z, zAt, y, yAt, n) : 0;
    PlainKernels.multiplyAdd(a, x, xAt + done, z, zAt + done, y, yAt + done, n - done);
  }

  /** Does {@code y[yAt + i] += a}. */
  public static void add(double a, double[] y, int yAt, int n) {
    if (VECTORISED && n >= SHORT) {
      VectorKernels.add(a, y, yAt, n);
    } else {
      PlainKernels.add(a, y, yAt, n);
    }
  }

  /** Does {@code y[yAt + i] = 0}. */
  public static void clear(double[] y, int yAt, int n) {
    if (n > 0) {
      // The JIT vectorises this by itself.
      Arrays.fill(y, yAt, yAt + n, 0);
    }
  }

  private static boolean linkVectorApi() {
    Optional<Module> vectorApi = ModuleLayer.boot().findModule("jdk.incubator.vector");
    if (vectorApi.isEmpty()) {
      return false;
    }
    // A named module does not read one that it never required.
    Kernels.class.getModule().addReads(vectorApi.get());
    try {
      return VectorKernels.hasHardware();
    } catch (LinkageError unusable) {
      // An incubating API may change in a later JDK, and a class loader may hide it.
      return false;
    }
  }
}
