package dev.fluxion.tests.api;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import dev.fluxion.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Methods whose backward sweeps would read again what the caller of a pullback can change. */
@SuppressWarnings("ArrayRecordComponent") // Users have such records.
final class Kept {
  static final double[] TABLE = {2, 3};
  static double gain = 5;
  static int calls;

  private Kept() {}

  record Layer(double[][] weights, double scale) {}

  static final class Settings {
    double rate = 7;
    double[] row = {11, 13};
  }

  @Differentiable
  static double[] scaled(double[] x, Settings settings) throws IOException {
    calls++;
    if (x.length > TABLE.length) {
      throw new IOException("too long");
    }
    double[] y = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      y[i] = x[i] * x[i] * (i == 0 ? TABLE[i] * gain : settings.rate * settings.row[i]);
    }
    return y;
  }

  @Differentiable
  static double[] layers(Layer[] layers, @Constant double[] x) {
    double[] y = new double[layers.length];
    for (int i = 0; i < y.length; i++) {
      for (int j = 0; j < x.length; j++) {
        y[i] += layers[i].scale() * layers[i].weights()[0][j] * x[j];
      }
    }
    return y;
  }

  @Differentiable(wrt = "bodies")
  static List<Body> collided(List<Body> bodies) {
    List<Body> all = new ArrayList<>();
    for (Body body : bodies) {
      all.add(new Body(body.position() * body.velocity, body.velocity * body.velocity));
    }
    return all;
  }

  @Differentiable
  static double[] orbits(double[] x, int steps) {
    double[] y = new double[x.length];
    for (@Parallel int i = 0; i < x.length; i++) {
      double state = x[i];
      for (int step = 0; step < steps; step++) {
        state = state > 0.9 ? Math.cos(state) : state + 1e-3 * Math.sin(state * x[0]);
      }
      y[i] = state;
    }
    return y;
  }

  @Differentiable
  @SuppressWarnings("DoNotCallSuggester")
  static double[] never(double[] x) {
    throw new ArithmeticException("never " + x.length);
  }

  @Differentiable
  static float root(float x, float[] factors) {
    calls++;
    return (float) Math.sqrt(x) * factors[0];
  }
}
