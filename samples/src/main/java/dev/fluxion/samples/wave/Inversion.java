package dev.fluxion.samples.wave;

import java.util.Arrays;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunctionGradient;
import org.hipparchus.optim.nonlinear.scalar.gradient.NonLinearConjugateGradientOptimizer;
import org.hipparchus.optim.nonlinear.scalar.gradient.NonLinearConjugateGradientOptimizer.Formula;

/** Finds the speeds that explain some traces, by nonlinear conjugate gradients from a uniform speed of one. */
final class Inversion {
  /** The search ends once the misfit is this much of the first. */
  private static final double REDUCTION = 1e-5;

  private static final int MOST_ITERATIONS = 60;

  /** A rough line search is enough, and each trial is a whole simulation. */
  private static final double LINE_TOLERANCE = 1e-2;

  private static final double EDGE_WEIGHT = 3;

  /** Hears of the state after each number of iterations. */
  interface Listener {
    void reached(int iteration, double misfit, double[] speeds);
  }

  private Inversion() {}

  /** Tells the listener of every iteration, and returns the speeds at the knots. */
  static double[] run(Membrane membrane, double[] heard, Listener listener) {
    double[] uniform = new double[Membrane.KNOTS * Membrane.KNOTS];
    Arrays.fill(uniform, 1);
    double first = membrane.misfit(uniform, heard);
    listener.reached(0, first, uniform);
    NonLinearConjugateGradientOptimizer optimizer = new NonLinearConjugateGradientOptimizer(
        Formula.POLAK_RIBIERE,
        (count, previous, current) -> {
          listener.reached(count - 1, current.getValue(), current.getPoint());
          return current.getValue() <= REDUCTION * first || count > MOST_ITERATIONS;
        },
        LINE_TOLERANCE,
        Double.MIN_NORMAL,
        0.01 / first,
        (speeds, gradient) -> perArea(gradient));
    return optimizer
        .optimize(
            new ObjectiveFunction(speeds -> membrane.misfit(speeds, heard)),
            new ObjectiveFunctionGradient(
                speeds -> MembraneGrad.misfit(membrane, speeds, heard).dSpeeds()),
            GoalType.MINIMIZE,
            new InitialGuess(uniform),
            MaxEval.unlimited())
        .getPoint();
  }

  /** The preconditioner. A knot on an edge has half the cells of one inside, and fewer waves pass them. */
  private static double[] perArea(double[] gradient) {
    double[] scaled = gradient.clone();
    for (int knot = 0; knot < scaled.length; knot++) {
      scaled[knot] *= weightOf(knot / Membrane.KNOTS) * weightOf(knot % Membrane.KNOTS);
    }
    return scaled;
  }

  private static double weightOf(int place) {
    return place == 0 || place == Membrane.KNOTS - 1 ? EDGE_WEIGHT : 1;
  }
}
