package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Compares the claimed slopes of a function of flat numbers with its differences. */
final class Examination {
  /** More inputs than this are moved in as many groups, and only a suspect group is divided. */
  private static final int MOST_GROUPS = 256;

  private static final int MOST_DIVISIONS = 256;

  private final UnaryOperator<double[]> function;
  private final Leaves point;
  private final double[] centre;
  private final double epsilon;
  private final double precision;
  private final List<Finding> findings = new ArrayList<>();
  private final Random random = new Random(0);
  private int divisions;

  /**
   * Starts at a point.
   *
   * @param function gives NaNs where it is not defined
   * @param floats whether an input or an output is a float
   */
  Examination(UnaryOperator<double[]> function, Leaves point, double[] centre, boolean floats) {
    this.function = function;
    this.point = point;
    this.centre = centre;
    epsilon = floats ? Math.ulp(1f) : Math.ulp(1.0);
    precision = floats ? 1e-4 : 1e-8;
  }

  /** Checks each output's slope along one direction. */
  List<Finding> along(double[] direction, double[] claimed) {
    return compare(new Line(point, direction), 0, 0, output -> claimed[output]);
  }

  /** Checks a Jacobian whose rows follow one another. */
  List<Finding> byInput(double[] claimed) {
    long inputs = point.numbers.length;
    long groups = Math.min(inputs, MOST_GROUPS);
    for (int group = 0; group < groups; group++) {
      examine((int) (inputs * group / groups), (int) (inputs * (group + 1) / groups), claimed);
    }
    return findings;
  }

  private void examine(int from, int to, double[] claimed) {
    double[] direction = direction(from, to);
    IntToDoubleFunction slope = output -> IntStream.range(from, to)
        .mapToDouble(i -> direction[i] * claimed[output * direction.length + i])
        .sum();
    List<Finding> found = compare(new Line(point, direction), from, to, slope);
    boolean wrong = found.stream().anyMatch(finding -> finding.verdict() == Finding.Verdict.WRONG);
    boolean right = found.stream().allMatch(finding -> finding.verdict() == Finding.Verdict.RIGHT);
    // Groups that are merely in doubt must not use up the divisions that lead to a wrong input.
    if (to - from == 1 || right || divisions >= (wrong ? 2 : 1) * MOST_DIVISIONS) {
      findings.addAll(found);
      return;
    }
    divisions++;
    int middle = (from + to) >>> 1;
    examine(from, middle, claimed);
    examine(middle, to, claimed);
  }

  /** Random weights keep the errors of a group from cancelling. Each suits its input's size. */
  private double[] direction(int from, int to) {
    double[] direction = new double[point.numbers.length];
    double[] sizes =
        Arrays.stream(point.numbers, from, to).map(Math::abs).sorted().toArray();
    double median = sizes[sizes.length / 2];
    double least = median > 0 ? Math.min(1, median) : 1;
    for (int i = from; i < to; i++) {
      double weight = random.nextDouble(0.5, 1) * (random.nextBoolean() ? 1 : -1);
      direction[i] = to - from == 1 ? 1 : weight * Math.max(least, Math.abs(point.numbers[i]));
    }
    return direction;
  }

  private List<Finding> compare(Line line, int from, int to, IntToDoubleFunction claimed) {
    List<Estimate> brief = line.estimate(function, centre, line.briefSteps(), epsilon);
    List<Finding> found = judge(line, brief, from, to, claimed);
    return found.stream()
            .allMatch(finding -> finding.isSettled(precision, brief.get(finding.output())))
        ? found
        : judge(line, line.estimate(function, centre, line.allSteps(), epsilon), from, to, claimed);
  }

  private List<Finding> judge(
      Line line, List<Estimate> estimates, int from, int to, IntToDoubleFunction claimed) {
    return IntStream.range(0, centre.length)
        .mapToObj(output -> Finding.of(
            from,
            to,
            output,
            claimed.applyAsDouble(output),
            estimates.get(output),
            precision,
            line.movesOneInput()))
        .toList();
  }
}
