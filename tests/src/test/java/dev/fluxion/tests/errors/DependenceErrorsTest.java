package dev.fluxion.tests.errors;

import org.junit.jupiter.api.Test;

class DependenceErrorsTest {
  @Test
  void aVariableThatIsNoReductionIsRefused() {
    Expected.errors("""
        class Model {
          @Differentiable static double horner(double[] c, double x) {
            double total = 0;
            for (@Parallel int i = 0; i < c.length; i++) total = total * x + c[i]; //! ParallelDependence: total takes its value
            return total;
          }
          @Differentiable static void prefixSums(double[] x) {
            double total = 0;
            for (@Parallel int i = 0; i < x.length; i++) { total += x[i]; x[i] = total; } //! ParallelDependence: total takes its value
          }
          @Differentiable static double alternating(double[] x) {
            double total = 1;
            for (@Parallel int i = 0; i < x.length; i++) total = x[i] / total; //! ParallelDependence: total takes its value
            return total;
          }
          @Differentiable static double restarted(double[] x) {
            double best = 0;
            for (@Parallel int i = 0; i < x.length; i++) best = i % 2 == 0 && best > x[i] ? best : x[i]; //! ParallelDependence: best takes its value
            return best;
          }
          @Differentiable static double lastSign(double[] x) {
            boolean positive = false;
            for (@Parallel int i = 0; i < x.length; i++) { if (x[i] > 0) positive = true; if (x[i] < 0) positive = false; } //! ParallelDependence: positive takes its value
            return positive ? x[0] : x[1];
          }
          @Differentiable static double stepped(double[] x) {
            double state = 0;
            for (@Parallel int i = 0; i < x.length; i++) state = step(state, x[i]); //! ParallelDependence: state takes its value
            return state;
          }
          static double step(double state, double input) { return Math.sin(state) + input; }
          @Differentiable static void compact(double[] x, double[] y) {
            int next = 0;
            for (@Parallel int i = 0; i < x.length; i++) if (x[i] > 0) y[next++] = x[i]; //! ParallelDependence: next takes its value
          }
        }
        """);
  }

  @Test
  void elementsThatIterationsShareAreRefused() {
    Expected.errors("""
        class Model {
          @Differentiable static void recurrence(double[] x) {
            for (@Parallel int i = 1; i < x.length; i++) x[i] = x[i - 1] * x[i]; //! ParallelDependence: of x that another reads
          }
          @Differentiable static void runningSum(double[] x) {
            for (@Parallel int i = 1; i < x.length; i++) x[i] += x[i - 1]; //! ParallelDependence: of x that another reads
          }
          @Differentiable static void rows(double[][] m) {
            for (@Parallel int i = 1; i < m.length; i++)
              for (int j = 0; j < 3; j++) m[i][j] = 2 * m[i - 1][j]; //! ParallelDependence: of m that another reads
          }
          @Differentiable static void sharedScratch(double[] x) {
            double[] scratch = new double[2];
            for (@Parallel int i = 0; i < x.length; i++) {
              scratch[0] = x[i] * x[i]; //! ParallelDependence: the same elements of scratch
              x[i] = Math.sin(scratch[0]) + scratch[i % 2];
            }
          }
          @Differentiable static void throughCall(double[] x) {
            for (@Parallel int i = 0; i < x.length - 1; i++) shift(x, i);
          }
          static void shift(double[] x, int i) { x[i] = x[i + 1]; } //! ParallelDependence: that another reads
        }
        """);
  }

  @Test
  void sharedStateAndJumpsAreRefused() {
    Expected.errors("""
        class Model {
          static int calls;
          @Differentiable static void counted(double[] x) {
            for (@Parallel int i = 0; i < x.length; i++) { calls++; x[i] *= x[i]; } //! ParallelDependence: calls
          }
          @Differentiable static void noisy(double[] x, java.util.Random random) {
            for (@Parallel int i = 0; i < x.length; i++) x[i] *= random.nextDouble(); //! ParallelDependence: one random generator
          }
          static java.util.Random source = new java.util.Random(1);
          @Differentiable static void noisyByField(double[] x) {
            for (@Parallel int i = 0; i < x.length; i++) x[i] *= source.nextGaussian(); //! ParallelDependence: one random generator
          }
          @Differentiable static void ownGenerators(double[] x) {
            for (@Parallel int i = 0; i < x.length; i++) x[i] *= new java.util.Random(i).nextDouble();
          }
          @Differentiable static void noisyByMath(double[] x) {
            for (@Parallel int i = 0; i < x.length; i++) x[i] *= Math.random(); //! ParallelDependence: one random generator
          }
          @Differentiable static double search(double[] x) {
            for (@Parallel int i = 0; i < x.length; i++) if (x[i] > 0) return x[i]; //! ParallelDependence: leaves the loop early
            return 0;
          }
          @Differentiable static void skipping(double[] x) {
            for (@Parallel int i = 0; i < x.length; i++) x[i++] = 0; //! ParallelDependence: changes the loop's variable
          }
        }
        """);
  }
}
