package dev.fluxion.runtime;

/** The derivative of a {@code @FixedPoint} loop has no limit, or one that is not that of a solution alone. */
public final class ConvergenceException extends ArithmeticException {
  private static final long serialVersionUID = 1;

  ConvergenceException(String loop, String reason) {
    super("The derivative of the @FixedPoint loop at " + loop + " does not converge: " + reason
        + ". Make the iteration one that contracts at its solution, or remove @FixedPoint to differentiate the"
        + " iterations themselves.");
  }
}
