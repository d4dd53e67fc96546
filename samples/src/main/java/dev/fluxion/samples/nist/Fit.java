package dev.fluxion.samples.nist;

import dev.fluxion.samples.nist.Dataset.Observation;
import dev.fluxion.samples.nist.Dataset.Parameter;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresOptimizer.Optimum;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.hipparchus.optim.nonlinear.vector.leastsquares.MultivariateJacobianFunction;
import org.hipparchus.util.Pair;

/** One run of Levenberg-Marquardt, and the fewest digits in which it agrees with what NIST certifies. */
record Fit(int evaluations, double parameterDigits, double deviationDigits) {
  static final int PARAMETER_DIGITS = 6;
  static final int DEVIATION_DIGITS = 4;

  private static final int CERTIFIED_DIGITS = 11;
  private static final int MOST_EVALUATIONS = 10_000;

  /** The cost is flat at its least, so six digits of a parameter take about twelve of the cost. */
  private static final double TOLERANCE = 1e-15;

  /**
   * Fits from the start with an index.
   *
   * @throws org.hipparchus.exception.MathRuntimeException if the optimiser gives up
   */
  static Fit from(Dataset dataset, int start) {
    double[] x = dataset.eachObservation(Observation::x);
    MultivariateJacobianFunction model = b -> {
      var jacobian = CurvesGrad.predictJacobian(dataset.problem(), b.toArray(), x);
      return new Pair<>(
          new ArrayRealVector(jacobian.value(), false),
          new Array2DRowRealMatrix(jacobian.dB(), false));
    };
    Optimum optimum = new LevenbergMarquardtOptimizer()
        .withCostRelativeTolerance(TOLERANCE)
        .withParameterRelativeTolerance(TOLERANCE)
        .withOrthoTolerance(TOLERANCE)
        .optimize(new LeastSquaresBuilder()
            .model(model)
            .target(dataset.eachObservation(Observation::y))
            .start(dataset.eachParameter(parameter -> parameter.starts().get(start)))
            .maxEvaluations(MOST_EVALUATIONS)
            .maxIterations(MOST_EVALUATIONS)
            .build());
    return new Fit(
        optimum.getEvaluations(),
        digits(optimum.getPoint().toArray(), dataset.eachParameter(Parameter::value)),
        digits(deviations(optimum), dataset.eachParameter(Parameter::deviation)));
  }

  /** Hipparchus's {@code getSigma} squares the Jacobian's condition number, which leaves Bennett5 three digits. */
  private static double[] deviations(Optimum optimum) {
    RealMatrix jacobian = optimum.getJacobian();
    RealMatrix inverse = new QRDecomposition(jacobian).getSolver().getInverse();
    double scatter =
        optimum.getCost() / Math.sqrt(jacobian.getRowDimension() - jacobian.getColumnDimension());
    return IntStream.range(0, inverse.getRowDimension())
        .mapToDouble(parameter -> scatter * inverse.getRowVector(parameter).getNorm())
        .toArray();
  }

  boolean isCertified() {
    return parameterDigits >= PARAMETER_DIGITS && deviationDigits >= DEVIATION_DIGITS;
  }

  /** Minus the logarithm of the largest relative error. */
  private static double digits(double[] found, double[] certified) {
    double fewest = CERTIFIED_DIGITS;
    for (int i = 0; i < found.length; i++) {
      double error =
          Math.abs(found[i] - certified[i]) / (certified[i] == 0 ? 1 : Math.abs(certified[i]));
      fewest = Math.min(fewest, error < 1 ? -Math.log10(error) : 0);
    }
    return fewest;
  }
}
