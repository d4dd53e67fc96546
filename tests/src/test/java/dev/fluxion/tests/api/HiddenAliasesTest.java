package dev.fluxion.tests.api;

import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Memory that a method reaches both directly and by a way that its derivative cannot follow. */
class HiddenAliasesTest {
  @SuppressWarnings("ArrayRecordComponent") // Users have such records.
  record Data(double[] targets, double scale) {}

  static final class Model {
    static final double[] TABLE = {2, 3};
    static final double[] SCRATCH = {1, 5};
    static final DoubleBuffer VIEW = DoubleBuffer.wrap(SCRATCH);

    private Model() {}

    @Differentiable
    static double readsStaticView(double x) {
      SCRATCH[0] = x * x;
      return VIEW.get(0);
    }

    @Differentiable
    static double readsView(double x, @Constant double[] work, DoubleBuffer view) {
      work[1] = x * x;
      return view.get(0) * work[1];
    }

    @Differentiable
    static double overwritesThroughView(double[] w, DoubleBuffer view) {
      view.put(0, 2);
      return w[0] * w[1];
    }

    @Differentiable
    static double writesThroughView(double x, @Constant double[] work, DoubleBuffer view) {
      view.put(0, x);
      return work[0] * x;
    }

    @Differentiable
    static double readsList(double x, @Constant Double[] boxes, List<Double> view) {
      boxes[0] = x * x;
      return view.get(0) * boxes[0];
    }

    @Differentiable
    static double writesList(double x, @Constant Double[] boxes, List<Double> view) {
      view.set(0, x * x);
      return boxes[0] * x;
    }

    @Differentiable
    static double fit(double[] w, @Constant Data data) {
      return w[0] * w[0] * data.targets()[0] + w[1] * data.targets()[1];
    }

    @Differentiable
    static double fitBoth(double[] w, Data data) {
      return w[0] * data.targets()[0] * data.scale();
    }

    @Differentiable
    static double weigh(double[] w) {
      return w[0] * TABLE[1] + w[1] * TABLE[0];
    }
  }

  @Test
  void aBufferOverAWrittenArrayIsRefused() {
    double[] work = {7, 8};
    DoubleBuffer slice = DoubleBuffer.wrap(work, 1, 1).slice();
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.readsStaticView(3), "VIEW is a view of", "SCRATCH");
    assertRefused(() -> HiddenAliasesTest_ModelJvp.readsStaticView(3, 1), "VIEW is a view of");
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.readsView(3, work, slice), "view is a view of work");
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.readsView(3, work, slice.asReadOnlyBuffer()),
        "view of work");
    assertArrayEquals(new double[] {7, 8}, work);
  }

  @Test
  void aBufferThatIsWrittenIsRefused() {
    double[] array = {7, 8};
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.overwritesThroughView(array, DoubleBuffer.wrap(array)),
        "view of w");
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.writesThroughView(3, array, DoubleBuffer.wrap(array)),
        "view of work");
  }

  @Test
  void aListOverAWrittenArrayIsRefused() {
    Double[] boxes = {1.0, 2.0};
    List<Double> view = Arrays.asList(boxes);
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.readsList(3, boxes, Collections.unmodifiableList(view)),
        "view of boxes");
    assertRefused(() -> HiddenAliasesTest_ModelGrad.writesList(3, boxes, view), "view of boxes");
  }

  @Test
  void viewsOfOtherMemoryAreConstants() {
    DoubleBuffer other = DoubleBuffer.wrap(new double[] {5});
    assertEquals(
        30, HiddenAliasesTest_ModelGrad.readsView(3, new double[] {5, 5}, other).dX());
    assertEquals(
        30,
        HiddenAliasesTest_ModelGrad.readsView(3, new double[2], other.asReadOnlyBuffer())
            .dX());
    assertEquals(
        30,
        HiddenAliasesTest_ModelGrad.readsList(3, new Double[] {5.0}, Arrays.asList(5.0))
            .dX());
    Double[] boxes = {5.0};
    assertEquals(
        30,
        HiddenAliasesTest_ModelGrad.readsList(3, boxes, new ArrayList<>(Arrays.asList(boxes)))
            .dX());
  }

  @Test
  void anAdjointBufferIsNoPartOfAnObjectOrAStaticField() {
    double[] w = {1, 2};
    Data data = new Data(new double[] {3, 4}, 2);
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.fitVjp(w, data.targets(), data, 1), "dW", "data.targets");
    assertRefused(
        () -> HiddenAliasesTest_ModelGrad.fitBothVjp(w, data.targets(), data, 1),
        "dW",
        "data.targets");
    assertRefused(() -> HiddenAliasesTest_ModelGrad.weighVjp(w, Model.TABLE, 1), "dW", "TABLE");
    assertArrayEquals(new double[] {3, 4}, data.targets());
    assertArrayEquals(
        new double[] {6, 4},
        HiddenAliasesTest_ModelGrad.fitVjp(w, new double[2], data, 1).dW());
  }
}
