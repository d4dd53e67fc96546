package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A line through a point, along which a function's slopes are estimated. */
final class Line {
  /** No power of it is a whole number, so that rounding and periods cannot fall in step with it. */
  private static final double RATIO = Math.E;

  private static final int RUNGS = 26;
  private static final int BRIEF_RUNGS = 5;
  private static final double BRIEF_START = 2e-3;
  private static final double FEWEST_ULPS = 64;

  private final Leaves point;
  private final double[] direction;
  private final int[] moved;

  /** A step that changes no input by more than a quarter of itself or of one, whichever is more. */
  private final double reach;

  Line(Leaves point, double[] direction) {
    this.point = point;
    this.direction = direction;
    moved = IntStream.range(0, direction.length).filter(i -> direction[i] != 0).toArray();
    reach = longestStep(1);
  }

  private double longestStep(double leastSize) {
    return IntStream.of(moved)
        .mapToDouble(
            i -> Math.max(leastSize, Math.abs(point.numbers[i])) / 4 / Math.abs(direction[i]))
        .filter(step -> step > 0)
        .min()
        .orElse(1);
  }

  boolean movesOneInput() {
    return moved.length == 1;
  }

  /** A few steps, which suffice for a function that is well scaled. */
  List<Double> briefSteps() {
    return ladder(reach * BRIEF_START, BRIEF_RUNGS);
  }

  /** Steps from the scale of one, and then from that of the inputs if they are much smaller. */
  List<Double> allSteps() {
    List<Double> steps = ladder(reach, RUNGS);
    double last = steps.isEmpty() ? reach : steps.get(steps.size() - 1);
    steps.addAll(ladder(Math.min(last / RATIO, longestStep(0)), RUNGS));
    return steps;
  }

  /** Ends before rounding bends the line, for the inputs that it moves at all. */
  private List<Double> ladder(double start, int rungs) {
    double shortest = IntStream.of(moved)
        .mapToDouble(i -> FEWEST_ULPS * ulp(i) / Math.abs(direction[i]))
        .filter(step -> step < reach / 100)
        .max()
        .orElse(0);
    List<Double> steps = new ArrayList<>();
    for (double step = start; step > shortest && steps.size() < rungs; step /= RATIO) {
      steps.add(movesOneInput() ? exact(step, moved[0]) : step);
    }
    return steps;
  }

  private double ulp(int input) {
    double number = point.numbers[input];
    return point.floats.get(input) ? Math.ulp((float) number) : Math.ulp(number);
  }

  /** The step that an input really takes, once it is rounded. */
  private double exact(double step, int input) {
    double size = Math.abs(point.numbers[input]);
    double sum = size + step * Math.abs(direction[input]);
    return ((point.floats.get(input) ? (float) sum : sum) - size) / Math.abs(direction[input]);
  }

  /**
   * Estimates the slope of each output.
   *
   * @param function gives NaNs where it is not defined
   * @param centre its outputs at the point
   */
  List<Estimate> estimate(
      UnaryOperator<double[]> function, double[] centre, List<Double> steps, double epsilon) {
    List<double[]> below = steps.stream().map(step -> function.apply(at(-step))).toList();
    List<double[]> above = steps.stream().map(step -> function.apply(at(step))).toList();
    List<Estimate> estimates = new ArrayList<>();
    for (int output = 0; output < centre.length; output++) {
      List<Estimate.Rung> rungs = new ArrayList<>();
      for (int k = 0; k < steps.size(); k++) {
        rungs.add(new Estimate.Rung(steps.get(k), below.get(k)[output], above.get(k)[output]));
      }
      estimates.add(Estimate.of(rungs, centre[output], reach, epsilon));
    }
    return estimates;
  }

  private double[] at(double step) {
    double[] numbers = point.numbers.clone();
    for (int i : moved) {
      numbers[i] += step * direction[i];
    }
    return numbers;
  }
}
