package dev.fluxion.runtime;

/** Controls differentiation from inside a differentiable method. */
public final class Gradients {
  private Gradients() {}

  /**
   * Returns {@code x} with its derivative cut: every mode treats the result as a constant.
   *
   * <p>This is the one way to cut a derivative. {@code @Constant} only chooses which inputs to
   * differentiate by. For example, {@code x * Gradients.stop(x)} has derivative {@code x}, not
   * {@code 2 * x}.
   */
  public static double stop(double x) {
    return x;
  }

  /** Returns {@code x} with its derivative cut, as {@link #stop(double)} does. */
  public static float stop(float x) {
    return x;
  }
}
