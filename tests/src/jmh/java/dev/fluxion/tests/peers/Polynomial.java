package dev.fluxion.tests.peers;

import dev.fluxion.samples.gradbench.LeastSquares;
import dev.fluxion.samples.gradbench.LeastSquaresGrad;
import java.util.List;
import org.hipparchus.analysis.differentiation.Gradient;

/** The misfit of a polynomial to the sign function. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Polynomial(double[] coefficients, int samples) implements Objective {
  static Polynomial of(int terms, int samples) {
    return new Polynomial(new Draws().vector(terms, 0, 1), samples);
  }

  @Override
  public String name() {
    return "llsq";
  }

  @Override
  public List<Object> inputs() {
    return List.of(coefficients);
  }

  @Override
  public double value() {
    return LeastSquares.misfit(coefficients, samples);
  }

  @Override
  public List<Object> gradient() {
    return List.of(LeastSquaresGrad.misfit(coefficients, samples).dCoefficients());
  }

  @Override
  public Gradient overloaded(Gradient[][] rows) {
    Gradient total = rows[0][0].getField().getZero();
    for (int i = 0; i < samples; i++) {
      double t = -1 + 2.0 * i / (samples - 1);
      Gradient residual = total.newInstance(Math.signum(t));
      double power = 1;
      for (Gradient coefficient : rows[0]) {
        residual = residual.subtract(coefficient.multiply(power));
        power *= t;
      }
      total = total.add(residual.square());
    }
    return total.divide(2);
  }
}
