package dev.fluxion.tests.jacobian;

import static dev.fluxion.tests.harness.Argument.active;
import static dev.fluxion.tests.harness.Argument.passive;
import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shape of {@code fJacobian}'s results, its choice of mode, and what running several times means. */
class JacobianTest {
  @Test
  void fewOutputsTakeOneRun() {
    Systems.runs = 0;
    var jacobian = SystemsGrad.polarJacobian(2, 0.5);

    assertEquals(1, Systems.runs);
    assertArrayEquals(Systems.polar(2, 0.5), jacobian.value());
    assertArrayEquals(new double[] {Math.cos(0.5), Math.sin(0.5)}, jacobian.dRadius());
    assertArrayEquals(new double[] {-2 * Math.sin(0.5), 2 * Math.cos(0.5)}, jacobian.dAngle());
  }

  @Test
  void theShorterSideDecidesTheMode() {
    assertEquals(1, runsOfMultiples(4, 1000));
    assertEquals(3, runsOfMultiples(9, 1000));
    assertEquals(1, runsOfMultiples(1000, 4));
    assertEquals(3, runsOfMultiples(1000, 9));
    assertEquals(1 + 1, runsOfMultiples(60, 2));
    assertEquals(1 + 25, runsOfMultiples(100, 1000));
    assertEquals(1, runsOfMultiples(0, 3));
    assertEquals(1, runsOfMultiples(100, 0));
  }

  private static int runsOfMultiples(int inputs, int outputs) {
    double[] x = IntStream.range(0, inputs).asDoubleStream().toArray();
    Systems.runs = 0;
    double[][] rows = SystemsGrad.multiplesJacobian(x, outputs).dX();
    assertEquals(outputs, rows.length);
    for (int i = 0; i < outputs; i++) {
      double factor = 2.0 * (i + 1);
      assertArrayEquals(IntStream.range(0, inputs).mapToDouble(j -> factor * j).toArray(), rows[i]);
    }
    return Systems.runs;
  }

  @Test
  void eachOutputHasADerivativeOfTheInputsTypeAndShape() {
    var jacobian =
        SystemsGrad.mixedJacobian(2f, new float[] {3, 4}, new double[][] {{5}, null, {6, 7}}, 2);

    assertArrayEquals(new float[] {3, 4}, jacobian.dScale());
    assertArrayEquals(new float[][] {{2, 0}, {0, 2}}, jacobian.dF());
    assertArrayEquals(
        new double[][][] {{{6}, null, {5, 0}}, {{7}, null, {0, 5}}}, jacobian.dRagged());
  }

  @Test
  void bothModesTakeFloatsAndRaggedArrays() {
    for (int length : new int[] {2, 80}) {
      check("mixed", Precision.FLOAT)
          .at(
              active("scale", 2f),
              active("f", new float[] {3, 4}),
              active("ragged", new double[][] {{5}, null, numbers(length)}),
              passive("outputs", 7));
    }
  }

  @Test
  void writtenArgumentsArePutBackBetweenRunsInBothModes() {
    for (int length : new int[] {3, 50}) {
      check("inPlace", Precision.DOUBLE)
          .at(
              active("a", new double[][] {numbers(length), numbers(length)}),
              passive("out", numbers(9)),
              passive("calls", new int[] {1}));
    }
  }

  @Test
  void theResultMayBeAnInput() {
    double[] x = {5, 4, 3, 2, 1, 0};
    var jacobian = SystemsGrad.sortedJacobian(x);

    assertSame(x, jacobian.value());
    assertArrayEquals(new double[] {0, 1, 2, 3, 4, 5}, x);
    assertArrayEquals(new double[] {0, 0, 0, 0, 0, 1}, jacobian.dX()[0]);
    assertArrayEquals(new double[] {1, 0, 0, 0, 0, 0}, jacobian.dX()[5]);
  }

  @Test
  void aResultMayDependOnNoInput() {
    assertArrayEquals(new double[5], SystemsGrad.unrelatedJacobian(1, 5).dX());
    assertEquals(0, SystemsGrad.unrelatedSparseJacobian(1, 5).pattern().entries());
  }

  @Test
  void runsThatDifferAreRefused() {
    assertRefused(
        IllegalStateException.class,
        () -> SystemsGrad.noisyJacobian(numbers(9), new Random(1)),
        "Systems.noisy takes several runs",
        "for output 0");
    assertThrows(
        IllegalStateException.class,
        () -> SystemsGrad.noisySparseJacobian(numbers(2), new Random(1)));
  }

  @Test
  void exceptionsAreTheOriginalsAndNullIsRefused() {
    assertThrows(IOException.class, () -> SystemsGrad.moodyJacobian(1, 0));
    assertThrows(IOException.class, () -> SystemsGrad.moodierJacobian(1, 0));
    assertThrows(IOException.class, () -> SystemsGrad.moodierSparseJacobian(1, 0));
    assertEquals(
        "Systems.moody returned null, which has no Jacobian",
        assertThrows(NullPointerException.class, () -> SystemsGrad.moodyJacobian(1, 1))
            .getMessage());
    assertEquals(
        "Systems.moodier returned null, which has no Jacobian",
        assertThrows(NullPointerException.class, () -> SystemsGrad.moodierJacobian(1, 1))
            .getMessage());
  }

  @Test
  void recordsHaveADerivativeForEachOutput() {
    Systems.Line[] lines = {new Systems.Line(2, new double[] {1, 1}), new Systems.Line(3, null)};
    var jacobian = SystemsGrad.linesJacobian(lines, 5);

    assertArrayEquals(new double[] {11, 16}, jacobian.value());
    assertArrayEquals(new double[] {2, 3}, jacobian.dX());
    assertEquals(0, jacobian.dLines()[1][0].slope());
    assertEquals(5, jacobian.dLines()[1][1].slope());
    assertArrayEquals(new double[] {0, 1}, jacobian.dLines()[1][0].offsets());
    assertNull(jacobian.dLines()[1][1].offsets());
  }

  @Test
  void aMethodOfObjectsRunsOnce() {
    Systems.Particle particle = new Systems.Particle();
    particle.position = 2;
    var jacobian = Systems_ParticleGrad.advanceJacobian(particle, 3);

    assertEquals(
        List.of(8.0, 1, List.of(8.0)), List.of(particle.position, particle.steps, particle.trail));
    assertArrayEquals(new double[] {8, 3, 8}, jacobian.value());
    assertArrayEquals(new double[] {2, 1, 2}, jacobian.dSpeed());
    assertEquals(4, jacobian.dSelf()[2].position());
  }

  @Test
  void manyScalarsLeaveRoomForFewerLanes() {
    String parameters =
        IntStream.range(0, 60).mapToObj(i -> "double x" + i).collect(Collectors.joining(", "));
    Compilation model = Javac.withFluxion()
        .compile("class Model { @dev.fluxion.Differentiable static double[] f(" + parameters
            + ") { return new double[] {x0 * x59, x1, x2}; } }")
        .requireClean();

    Object[] point = IntStream.range(0, 60).mapToObj(i -> (Object) (double) i).toArray();
    assertArrayEquals(
        new double[] {59, 0, 0}, model.call("ModelGrad", "fJacobian", point).vector("dX0"));
  }

  @Test
  void usersNamesDoNotClashAndOtherResultsGetNoJacobian() {
    Compilation model = Javac.withFluxion().compile("""
        import dev.fluxion.Differentiable;
        class Model {
          @Differentiable static double[] f(double pattern, double lanes, double seed, double Reruns, double... results) {
            double sets = pattern * lanes;
            return new double[] {sets, seed * Reruns * results[0]};
          }
          @Differentiable static double[] f(float sparse, int labels) { return new double[labels]; }
          @Differentiable static double g(double x) { return x; }
        }
        """).requireClean();

    assertFalse(model.generatedSource("ModelGrad").contains("gJacobian"));
    assertArrayEquals(
        new double[] {0, 12},
        model
            .call("ModelGrad", "fJacobian", 1.0, 2.0, 3.0, 4.0, new double[] {4})
            .vector("dReruns"));
  }

  @Test
  void aForceFromAnEnergyHasAJacobian() {
    String source = """
        import dev.fluxion.Differentiable;
        class Springs {
          @Differentiable static double energy(double[] x) {
            double sum = 0;
            for (int i = 1; i < x.length; i++) sum += Math.cosh(x[i] - x[i - 1]);
            return sum;
          }
        }
        """;
    Compilation model = Javac.withFluxion().compile(source, """
        class Model {
          @dev.fluxion.Differentiable static double[] f(double[] x) { return SpringsGrad.energy(x).dX(); }
        }
        """).requireClean();

    DerivativeCheck.ofReordered(new Original(model, "Model", "f", Precision.DOUBLE))
        .at(active("x", numbers(9)));
    assertEquals(
        25,
        model.call("ModelGrad", "fSparseJacobian", numbers(9)).call("pattern").number("entries"));
  }

  private static DerivativeCheck check(String method, Precision precision) {
    return DerivativeCheck.of(
        new Original(Compilation.ofTests(), Systems.class.getName(), method, precision));
  }

  static double[] numbers(int length) {
    return new Random(length).doubles(length, 0.5, 1.5).toArray();
  }
}
