package dev.fluxion.samples.gradbench;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import java.util.Map;
import java.util.function.Supplier;
import org.hipparchus.util.MathArrays;

/** The eval {@code lstm}: stacked LSTM cells with diagonal weights predict each next symbol. */
public final class Lstm {
  private static final int GATES = 4;

  private Lstm() {}

  static Map<String, Supplier<Object>> functions(Input input) {
    double[][] state = input.get("state").matrix();
    input.get("state").require(state.length % 2 == 0, "two rows for each layer");
    int width = state[0].length;
    double[][] layers = input.get("main_params").matrix(state.length, GATES * width);
    double[][] ends = input.get("extra_params").matrix(3, width);
    Input sequence = input.get("sequence");
    sequence.require(sequence.length() > 1, "at least two symbols");
    double[][] symbols = sequence.matrix(sequence.length(), width);
    return Map.of("objective", () -> loss(layers, ends, state, symbols), "jacobian", () -> {
      var g = LstmGrad.loss(layers, ends, state, symbols);
      return MathArrays.concatenate(
          MathArrays.concatenate(g.dLayers()), MathArrays.concatenate(g.dEnds()));
    });
  }

  /**
   * The mean cross-entropy of the predictions.
   *
   * @param layers a row of weights and one of biases for each layer, each with a part for the forget
   *     gate, the input gate, the output gate and the candidate
   * @param ends the input's weights, the output's weights and the output's biases
   * @param start the hidden state and the cell state of each layer
   */
  @Differentiable
  public static double loss(
      double[][] layers,
      double[][] ends,
      @Constant double[][] start,
      @Constant double[][] symbols) {
    int width = start[0].length;
    double[][] state = new double[start.length][];
    for (int row = 0; row < start.length; row++) {
      state[row] = start[row].clone();
    }
    double[] signal = new double[width];
    double total = 0;
    for (int t = 0; t + 1 < symbols.length; t++) {
      for (int j = 0; j < width; j++) {
        signal[j] = ends[0][j] * symbols[t][j];
      }
      for (int row = 0; row < layers.length; row += 2) {
        advance(layers[row], layers[row + 1], state[row], state[row + 1], signal);
      }
      // The benchmark's softmax has 2 added to its denominator.
      double denominator = 2;
      for (int j = 0; j < width; j++) {
        signal[j] = ends[1][j] * signal[j] + ends[2][j];
        denominator += Math.exp(signal[j]);
      }
      double logDenominator = Math.log(denominator);
      for (int j = 0; j < width; j++) {
        total += symbols[t + 1][j] * (logDenominator - signal[j]);
      }
    }
    return total / ((symbols.length - 1) * width);
  }

  /** Takes one layer one step on, and replaces {@code signal} by its output. */
  private static void advance(
      double[] weights, double[] biases, double[] hidden, double[] cell, double[] signal) {
    int width = signal.length;
    for (int j = 0; j < width; j++) {
      double forget = logistic(weights[j] * signal[j] + biases[j]);
      double input = logistic(weights[width + j] * hidden[j] + biases[width + j]);
      double output = logistic(weights[2 * width + j] * signal[j] + biases[2 * width + j]);
      double candidate = Math.tanh(weights[3 * width + j] * hidden[j] + biases[3 * width + j]);
      cell[j] = forget * cell[j] + input * candidate;
      hidden[j] = output * Math.tanh(cell[j]);
      signal[j] = hidden[j];
    }
  }

  private static double logistic(double x) {
    return 1 / (1 + Math.exp(-x));
  }
}
