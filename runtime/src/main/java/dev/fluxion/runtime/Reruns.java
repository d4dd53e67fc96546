package dev.fluxion.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets a method run several times as if each were the first, and checks that it then gives the same
 * result. For generated code only.
 */
public final class Reruns {
  final String method;

  private final SavedArrays initial = new SavedArrays();

  private double @Nullable [] first;
  private double @Nullable [] latest;

  /** Takes what messages call the method. */
  public Reruns(String method) {
    this.method = method;
  }

  /** Remembers the elements of an array that the method may write, and those of its rows. */
  public Reruns keep(@Nullable Object array) {
    initial.save(array);
    return this;
  }

  /** Comes before each run after the first, and puts the arguments back as they were. */
  void rewind() {
    // The result may be an array that the method writes each time.
    if (first == null && latest != null) {
      first = latest.clone();
    }
    initial.restore();
  }

  /**
   * Takes a run's result, and gives it back.
   *
   * @throws IllegalStateException if an earlier run gave another
   */
  double[] accept(double @Nullable [] given) {
    double[] value = requireResult(given, method);
    int differing = first == null ? -1 : Arrays.mismatch(first, value);
    if (first != null && differing >= 0) {
      String difference = first.length != value.length
          ? first.length + " outputs and then " + value.length
          : first[differing] + " and then " + value[differing] + " for output " + differing;
      throw new IllegalStateException(
          "The Jacobian of %s takes several runs, but they gave %s. Draw random numbers beforehand and pass them in, and keep no state between calls."
              .formatted(method, difference));
    }
    latest = value;
    return value;
  }

  /** Returns a result, and refuses null. */
  public static double[] requireResult(double @Nullable [] value, String method) {
    if (value == null) {
      throw new NullPointerException(method + " returned null, which has no Jacobian");
    }
    return value;
  }

  /** Returns the seed that picks one of some outputs. */
  public static double[] unit(int outputs, int output) {
    double[] seed = new double[outputs];
    seed[output] = 1;
    return seed;
  }
}
