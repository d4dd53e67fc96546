package dev.fluxion.samples.mixture;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.util.MathArrays;

/**
 * The parameters of a Gaussian mixture, in a form where every value is allowed.
 *
 * @param logWeights the logarithm of each component's weight, up to a common constant
 * @param means each component's mean
 * @param factors for each component, the lower-triangular Q whose Q'Q is its precision matrix: the
 *     logarithms of the diagonal, then the part below the diagonal column by column
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Mixture(double[] logWeights, double[][] means, double[][] factors) {

  static int factorLength(int dimension) {
    return Math.toIntExact(dimension * (dimension + 1L) / 2);
  }

  int components() {
    return logWeights.length;
  }

  int dimension() {
    return means[0].length;
  }

  int parameterCount() {
    return components() * (1 + dimension() + factorLength(dimension()));
  }

  /** All parameters, in the order of an ADBench file. */
  double[] toVector() {
    DoubleBuffer vector = DoubleBuffer.allocate(parameterCount()).put(logWeights);
    Arrays.stream(means).forEach(vector::put);
    Arrays.stream(factors).forEach(vector::put);
    return vector.array();
  }

  /** The mixture of this shape whose {@link #toVector} is {@code vector}. */
  Mixture withParameters(double[] vector) {
    Mixture result = new Mixture(
        new double[components()],
        new double[components()][dimension()],
        new double[components()][factorLength(dimension())]);
    DoubleBuffer source = DoubleBuffer.wrap(vector).get(result.logWeights);
    Arrays.stream(result.means).forEach(source::get);
    Arrays.stream(result.factors).forEach(source::get);
    return result;
  }

  /** The share of all points that a component draws. */
  double weight(int component) {
    return 1
        / Arrays.stream(logWeights)
            .map(w -> Math.exp(w - logWeights[component]))
            .sum();
  }

  /** The component whose mean is closest to the point. */
  int nearestComponent(double[] point) {
    return IntStream.range(0, components())
        .boxed()
        .min(Comparator.comparingDouble(k -> MathArrays.distance(means[k], point)))
        .orElseThrow();
  }

  /** A component's standard deviation along each axis. */
  double[] deviations(int component) {
    RealMatrix spread = spread(component);
    double[] deviations = new double[dimension()];
    Arrays.setAll(deviations, axis -> spread.getRowVector(axis).getNorm());
    return deviations;
  }

  /** The inverse of a component's Q, which turns standard normal noise into its scatter. */
  RealMatrix spread(int component) {
    int d = dimension();
    double[] factor = factors[component];
    RealMatrix q = MatrixUtils.createRealMatrix(d, d);
    int next = d;
    for (int column = 0; column < d; column++) {
      q.setEntry(column, column, Math.exp(factor[column]));
      for (int row = column + 1; row < d; row++) {
        q.setEntry(row, column, factor[next++]);
      }
    }
    RealMatrix inverse = MatrixUtils.createRealIdentityMatrix(d);
    for (int column = 0; column < d; column++) {
      RealVector solution = inverse.getColumnVector(column);
      MatrixUtils.solveLowerTriangularSystem(q, solution);
      inverse.setColumnVector(column, solution);
    }
    return inverse;
  }
}
