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

  private static final ThreadLocal<double[]> SCRATCH = ThreadLocal.withInitial(() -> new double[0]);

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
    if (!isOrdinary(a)) {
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
    if (!VECTORISED || n < 2 * SHORT || x == null || y == null || (x == y && !apart(xAt, yAt, n))) {
      return false;
    }
    if (!holds(x, xAt, n) || !holds(y, yAt, n)) {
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

  /** Does {@link #axpy} from {@code x} to {@code y}, and returns the {@link #dot} of {@code x} and {@code z}, which {@code y} must not overlap. */
  public static double dotAxpy(
      double a, double[] x, int xAt, double[] z, int zAt, double[] y, int yAt, int n) {
    if (!VECTORISED || n < SHORT || !isOrdinary(a)) {
      axpy(a, x, xAt, y, yAt, n);
      return dot(x, xAt, z, zAt, n);
    }
    double sum = VectorKernels.dotAxpy(a, x, xAt, z, zAt, y, yAt, n);
    return Double.isNaN(sum) ? PlainKernels.carefulDot(x, xAt, z, zAt, n) : sum;
  }

  /**
   * Does {@code y[yAt + i] += a * x[xAt + i]}, and then {@code y[yAt + shift + i] += b * z[zAt + i]},
   * but visits each element of {@code y} once. Neither source may overlap {@code y}.
   */
  public static void gather(
      double a,
      double b,
      int shift,
      double[] x,
      int xAt,
      double[] z,
      int zAt,
      double[] y,
      int yAt,
      int n) {
    long common = (long) n - Math.abs((long) shift);
    if (!VECTORISED || common < SHORT || !isOrdinary(a) || !isOrdinary(b)) {
      axpy(a, x, xAt, y, yAt, n);
      axpy(b, z, zAt, y, yAt + shift, n);
      return;
    }
    int xFrom = Math.max(shift, 0);
    int zFrom = Math.max(-shift, 0);
    int xAlone = shift > 0 ? 0 : (int) common;
    int zAlone = shift > 0 ? (int) common : 0;
    for (int i = 0; i < xFrom + zFrom; i++) {
      y[yAt + xAlone + i] += a * x[xAt + xAlone + i];
      y[yAt + shift + zAlone + i] += b * z[zAt + zAlone + i];
    }
    VectorKernels.gather(a, b, x, xAt + xFrom, z, zAt + zFrom, y, yAt + xFrom, (int) common);
  }

  /** Does {@code y[yAt + i] = a * x[xAt + i] + b}. */
  public static void setAffine(
      double a, double b, double[] x, int xAt, double[] y, int yAt, int n) {
    int done = VECTORISED && n >= SHORT && isOrdinary(a)
        ? VectorKernels.setAffine(a, b, x, xAt, y, yAt, n)
        : 0;
    for (int i = done; i < n; i++) {
      y[yAt + i] = Partials.times(a, x[xAt + i]) + b;
    }
  }

  /** Does {@code y[yAt + i] = a * (x[xAt + i] * z[zAt + i])}. */
  public static void setProduct(
      double a, double[] x, int xAt, double[] z, int zAt, double[] y, int yAt, int n) {
    int left =
        VECTORISED && n >= SHORT ? VectorKernels.setProduct(a, x, xAt, z, zAt, y, yAt, n) : n;
    for (int i = 0; i < left; i++) {
      y[yAt + i] = Partials.times(a, Partials.times(x[xAt + i], z[zAt + i]));
    }
  }

  /**
   * Does {@code y[yAt + i] = x[xAt + i]}, ahead of one of the user's loops that reads those elements.
   * If they are not all there it does nothing, and leaves it to that loop to throw.
   */
  public static void copy(double @Nullable [] x, int xAt, double[] y, int yAt, int n) {
    if (n > 0 && x != null && holds(x, xAt, n)) {
      System.arraycopy(x, xAt, y, yAt, n);
    }
  }

  /** Returns the elements {@code x[xAt + i]}, as far as a loop that reads them in order would get. */
  public static double[] snapshot(double @Nullable [] x, int xAt, int n) {
    if (n <= 0 || x == null || !holds(x, xAt, 1)) {
      return new double[0];
    }
    return Arrays.copyOfRange(x, xAt, xAt + Math.min(n, x.length - xAt));
  }

  /** Returns this thread's array for numbers that are read again before any of the user's code runs. Its contents are arbitrary. */
  public static double[] scratch(int leastLength) {
    double[] scratch = SCRATCH.get();
    if (scratch.length < leastLength) {
      scratch = new double[leastLength];
      SCRATCH.set(scratch);
    }
    return scratch;
  }

  /** Whether two ranges of {@code n} elements of one array have none in common. */
  public static boolean apart(int firstAt, int secondAt, int n) {
    // Offsets may have wrapped around, as indices do, but two that are valid differ by an int.
    return Math.abs(firstAt - secondAt) >= n;
  }

  /** Whether a divisor is far from both ends of the range, so that its reciprocal can stand for it. */
  public static boolean isModerate(double divisor) {
    return Math.abs(Math.getExponent(divisor)) <= Long.SIZE;
  }

  /** Whether a product with this factor needs no care for zeros. */
  private static boolean isOrdinary(double factor) {
    return factor != 0 && Double.isFinite(factor);
  }

  private static boolean holds(double[] array, int at, int n) {
    return at >= 0 && n <= array.length - at;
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
