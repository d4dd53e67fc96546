package dev.fluxion.tests.peers;

import dev.fluxion.samples.gradbench.Lstm;
import dev.fluxion.samples.gradbench.LstmGrad;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.analysis.differentiation.Gradient;

/** The loss of stacked LSTM cells. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Recurrent(double[][] layers, double[][] ends, double[][] start, double[][] symbols)
    implements Objective {

  static Recurrent of(int depth, int width, int length) {
    Draws draws = new Draws();
    return new Recurrent(
        draws.matrix(2 * depth, 4 * width, 0, 1),
        draws.matrix(3, width, 0, 1),
        draws.matrix(2 * depth, width, 0, 1),
        draws.matrix(length, width, 0, 1));
  }

  @Override
  public String name() {
    return "lstm";
  }

  @Override
  public List<Object> inputs() {
    return List.of(layers, ends);
  }

  @Override
  public double value() {
    return Lstm.loss(layers, ends, start, symbols);
  }

  @Override
  public List<Object> gradient() {
    var gradient = LstmGrad.loss(layers, ends, start, symbols);
    return List.of(gradient.dLayers(), gradient.dEnds());
  }

  @Override
  public Gradient overloaded(Gradient[][] rows) {
    int width = start[0].length;
    int firstEnd = layers.length;
    Gradient zero = rows[0][0].getField().getZero();
    Gradient[][] state = Arrays.stream(start)
        .map(row -> Arrays.stream(row).mapToObj(zero::add).toArray(Gradient[]::new))
        .toArray(Gradient[][]::new);
    Gradient total = zero;
    for (int t = 0; t + 1 < symbols.length; t++) {
      Gradient denominator = zero.add(2);
      for (int j = 0; j < width; j++) {
        Gradient signal = rows[firstEnd][j].multiply(symbols[t][j]);
        for (int row = 0; row < layers.length; row += 2) {
          Gradient hidden = state[row][j];
          Gradient forget = logistic(affine(rows, row, j, signal));
          Gradient input = logistic(affine(rows, row, width + j, hidden));
          Gradient output = logistic(affine(rows, row, 2 * width + j, signal));
          Gradient candidate = affine(rows, row, 3 * width + j, hidden).tanh();
          state[row + 1][j] = forget.multiply(state[row + 1][j]).add(input.multiply(candidate));
          signal = output.multiply(state[row + 1][j].tanh());
          state[row][j] = signal;
        }
        Gradient score = affine(rows, firstEnd + 1, j, signal);
        denominator = denominator.add(score.exp());
        total = total.subtract(score.multiply(symbols[t + 1][j]));
      }
      total = total.add(denominator.log().multiply(Arrays.stream(symbols[t + 1]).sum()));
    }
    return total.divide((symbols.length - 1.0) * width);
  }

  /** A row of weights is followed by its biases. */
  private static Gradient affine(Gradient[][] rows, int row, int column, Gradient x) {
    return rows[row][column].multiply(x).add(rows[row + 1][column]);
  }

  private static Gradient logistic(Gradient x) {
    double y = 1 / (1 + Math.exp(-x.getValue()));
    return x.compose(y, y * (1 - y));
  }
}
