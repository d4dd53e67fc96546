package dev.fluxion.samples.wave;

import dev.fluxion.Checkpoint;
import dev.fluxion.Constant;
import dev.fluxion.Differentiable;

/**
 * The damped 2-D wave equation on a square with fixed edges. Pulses go off near the edges, one after another,
 * and a ring of receivers samples the displacement.
 *
 * @param side the number of cells along an edge
 * @param samples how often the receivers are read
 */
record Membrane(int side, int samples) {
  /** The speed is interpolated between this many knots along each edge. */
  static final int KNOTS = 4;

  static final int STEPS_PER_SAMPLE = 100;
  private static final int RECEIVERS = 32;
  private static final int PULSES = 8;

  /** How far a wave of speed one goes during the run, in edges. */
  private static final double DURATION = 16;

  private static final double DAMPING = 1.5;
  private static final double PULSE_WIDTH = 0.15;

  /** Half the sum of the squared differences between what the receivers would hear and what they did. */
  @Differentiable(wrt = "speeds")
  double misfit(double[] speeds, @Constant double[] heard) {
    double[] traces = traces(speeds);
    double sum = 0;
    for (int i = 0; i < traces.length; i++) {
      sum += (traces[i] - heard[i]) * (traces[i] - heard[i]);
    }
    return sum / 2;
  }

  /** What the receivers hear, given the speed at each knot. */
  double[] traces(double[] speeds) {
    double dt = DURATION / steps();
    double[] stiffness = stiffness(speeds, dt * side);
    double[] before = new double[side * side];
    double[] now = new double[side * side];
    double[] next = new double[side * side];
    double[] traces = new double[samples * RECEIVERS];
    // The tape holds the steps of one sample. With a snapshot for each, every step runs again only
    // once.
    for (@Checkpoint(snapshots = 200) int sample = 0; sample < samples; sample++) {
      for (int step = sample * STEPS_PER_SAMPLE; step < (sample + 1) * STEPS_PER_SAMPLE; step++) {
        advance(before, now, next, stiffness, DAMPING * dt);
        double pulses = (double) step / steps() * PULSES;
        next[cellOnRing(0.3, (int) pulses, PULSES)] +=
            force(pulses % 1 * DURATION / PULSES) * dt * dt * side * side;
        double[] spare = before;
        before = now;
        now = next;
        next = spare;
      }
      for (int receiver = 0; receiver < RECEIVERS; receiver++) {
        traces[sample * RECEIVERS + receiver] = now[cellOnRing(0.42, receiver, RECEIVERS)];
      }
    }
    return traces;
  }

  int steps() {
    return samples * STEPS_PER_SAMPLE;
  }

  /** One leapfrog step. */
  private void advance(
      double[] before, double[] now, double[] next, double[] stiffness, double loss) {
    for (int row = 1; row < side - 1; row++) {
      for (int cell = row * side + 1; cell < (row + 1) * side - 1; cell++) {
        double laplacian =
            now[cell - 1] + now[cell + 1] + now[cell - side] + now[cell + side] - 4 * now[cell];
        next[cell] =
            (2 - loss) * now[cell] - (1 - loss) * before[cell] + stiffness[cell] * laplacian;
      }
    }
  }

  /** The squared Courant number of each cell. */
  private double[] stiffness(double[] speeds, double stepOverCell) {
    double[] squares = new double[side * side];
    for (int cell = 0; cell < squares.length; cell++) {
      int row = cell / side;
      double y = (row + 0.5) / side * (KNOTS - 1);
      double x = (cell % side + 0.5) / side * (KNOTS - 1);
      int knot = KNOTS * (int) y + (int) x;
      double above = between(speeds[knot], speeds[knot + 1], x % 1);
      double below = between(speeds[knot + KNOTS], speeds[knot + KNOTS + 1], x % 1);
      double courant = between(above, below, y % 1) * stepOverCell;
      squares[cell] = courant * courant;
    }
    return squares;
  }

  private static double between(double first, double second, double fraction) {
    return first + fraction * (second - first);
  }

  /** The derivative of a Gaussian, by the time since its pulse began. */
  private static double force(double time) {
    double phase = time / PULSE_WIDTH - 4;
    return phase * Math.exp(-phase * phase);
  }

  private int cellOnRing(double radius, int position, int positions) {
    double angle = 2 * Math.PI * position / positions;
    int row = (int) (side * (0.5 + radius * Math.sin(angle)));
    int column = (int) (side * (0.5 + radius * Math.cos(angle)));
    return row * side + column;
  }
}
