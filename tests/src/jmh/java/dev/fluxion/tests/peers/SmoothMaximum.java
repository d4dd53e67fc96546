package dev.fluxion.tests.peers;

import dev.fluxion.samples.gradbench.LogSumExp;
import dev.fluxion.samples.gradbench.LogSumExpGrad;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.analysis.differentiation.Gradient;

/** The logarithm of a sum of exponentials. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record SmoothMaximum(double[] x) implements Objective {
  static SmoothMaximum of(int length) {
    return new SmoothMaximum(new Draws().vector(length, 0, 1));
  }

  @Override
  public String name() {
    return "lse";
  }

  @Override
  public List<Object> inputs() {
    return List.of(x);
  }

  @Override
  public double value() {
    return LogSumExp.of(x);
  }

  @Override
  public List<Object> gradient() {
    return List.of(LogSumExpGrad.of(x).dX());
  }

  @Override
  public Gradient overloaded(Gradient[][] rows) {
    return logSumExp(rows[0]);
  }

  static Gradient logSumExp(Gradient[] terms) {
    double largest = Arrays.stream(terms).mapToDouble(Gradient::getValue).max().orElseThrow();
    Gradient sum = terms[0].getField().getZero();
    for (Gradient term : terms) {
      sum = sum.add(term.subtract(largest).exp());
    }
    return sum.log().add(largest);
  }
}
