package dev.fluxion.tests.peers;

import dev.fluxion.samples.gradbench.Ode;
import dev.fluxion.samples.gradbench.OdeGrad;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.analysis.differentiation.Gradient;

/** The last state of a chain of integrators, by the classical Runge-Kutta method. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Integrators(double[] rates, int steps) implements Objective {
  /** Rates near a fifth of the length keep the result far from underflow. */
  static Integrators of(int length, int steps) {
    return new Integrators(new Draws().vector(length, 0.15 * length, 0.25 * length), steps);
  }

  @Override
  public String name() {
    return "ode";
  }

  @Override
  public List<Object> inputs() {
    return List.of(rates);
  }

  @Override
  public double value() {
    return Ode.last(rates, steps);
  }

  @Override
  public List<Object> gradient() {
    return List.of(OdeGrad.last(rates, steps).dRates());
  }

  @Override
  public Gradient overloaded(Gradient[][] rows) {
    double h = Ode.END_TIME / steps;
    Gradient[] y = new Gradient[rates.length];
    Arrays.fill(y, rows[0][0].getField().getZero());
    for (int step = 0; step < steps; step++) {
      Gradient[] k1 = slope(rows[0], y);
      Gradient[] k2 = slope(rows[0], moved(y, h / 2, k1));
      Gradient[] k3 = slope(rows[0], moved(y, h / 2, k2));
      Gradient[] k4 = slope(rows[0], moved(y, h, k3));
      for (int i = 0; i < y.length; i++) {
        y[i] = y[i].add(k2[i].add(k3[i]).multiply(2).add(k1[i]).add(k4[i]).multiply(h / 6));
      }
    }
    return y[y.length - 1];
  }

  private static Gradient[] slope(Gradient[] rates, Gradient[] y) {
    Gradient[] slope = new Gradient[y.length];
    Arrays.setAll(slope, i -> i == 0 ? rates[0] : rates[i].multiply(y[i - 1]));
    return slope;
  }

  private static Gradient[] moved(Gradient[] y, double h, Gradient[] direction) {
    Gradient[] moved = new Gradient[y.length];
    Arrays.setAll(moved, i -> y[i].add(direction[i].multiply(h)));
    return moved;
  }
}
