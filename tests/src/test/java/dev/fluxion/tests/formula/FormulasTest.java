package dev.fluxion.tests.formula;

import static dev.fluxion.tests.formula.Example.tensor;
import static dev.fluxion.tests.harness.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.fluxion.tensor.Tensor;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Which formulas become gathers, scatters and matrix products, and what their kernels do at the edges. */
class FormulasTest {
  private static final Formulas FORMULAS = new Formulas(Example.bodies(), true, false);

  @TestFactory
  Stream<DynamicTest> eachFormulaGetsItsKernels() {
    return Example.ALL.stream()
        .map(each -> DynamicTest.dynamicTest(each.name(), () -> {
          each.check(FORMULAS);
          List<String> kinds = FORMULAS.kernelsOf(each.name());
          assertEquals(
              each.kernels(),
              kinds.stream()
                  .distinct()
                  .map(kind -> Collections.frequency(kinds, kind) + " " + kind)
                  .collect(Collectors.joining(" ")));
        }));
  }

  @Test
  void pointsMayHaveAnyNumberOfCoordinates() {
    for (int dimension = 0; dimension <= 4; dimension++) {
      FORMULAS.check(
          "pairwise", tensor("70 " + dimension), tensor("70 2"), Example.indices(), new Random(1));
    }
  }

  @Test
  void floatsGetTheBitsOfArithmeticInDoubles() {
    float[] edges = {
      0f, -0f, 0.1f, -3f, 1e30f, -1e-30f, Float.MIN_VALUE, Float.MAX_VALUE, Float.NaN, 1 / 0f
    };
    int n = edges.length;
    float[] left = new float[n * n];
    float[] right = new float[n * n];
    for (int i = 0; i < n * n; i++) {
      left[i] = edges[i / n];
      right[i] = edges[i % n];
    }
    Tensor x = Tensor.of(left, n * n);
    Tensor w = Tensor.of(right, n * n);
    for (String method : List.of("rectified", "cancelled")) {
      assertArrayEquals(
          FORMULAS.run(method, x, w, Example.indices()).toArray(),
          Formulas.tensor(FORMULAS.gradient(method, x, w, Example.indices(), x), "value")
              .toArray(),
          method);
    }
  }

  @Test
  void equalKernelsShareTheirCodeButNotTheirErrors() {
    assertEquals(1, FORMULAS.classesOf("crossed", "renamed"));
    assertOutOfRange("crossed", "5", "4", "index 4 is out of range for extent 4");
    assertOutOfRange("renamed", "5", "4", "index 4 is out of range for extent 4");
  }

  @Test
  void whatNoElementReadsIsNotRead() {
    int[] none = {6, 0};
    FORMULAS.check("repeated", tensor("5"), tensor("2"), none, new Random(1));
    FORMULAS.check("leading", tensor("5"), tensor("2"), none, new Random(1));
  }

  @Test
  void oneTensorMayBeBothInputs() {
    Tensor both = tensor("14");
    for (String method : List.of("crossed", "iterated", "powered")) {
      FORMULAS.check(method, both, both, Example.indices(), new Random(1));
    }
  }

  @Test
  void productWithZerosNeedsNoDivision() {
    Tensor x = Tensor.of(new double[] {2, 0, 3, 0, 0, 5}, 2, 3);
    assertArrayEquals(
        new double[] {0, 6, 0, 0, 0, 0}, dX("multiplied", x, tensor("1"), Tensor.ones(2)));
  }

  @Test
  void tiesGoToTheFirst() {
    Tensor x = Tensor.of(new double[] {1, 4, 4, 7, 7, 7}, 2, 3);
    assertArrayEquals(
        new double[] {0, 1, 0, 1, 0, 0}, dX("greatest", x, tensor("1"), Tensor.ones(2)));
  }

  @Test
  void zeroSeedOrFactorHidesAnInfinitePartial() {
    Tensor x = Tensor.of(new double[] {0, 0, 4}, 3);
    Tensor w = Tensor.of(new double[] {1, 0, 1}, 3);
    assertArrayEquals(
        new double[] {0, 0, 0.25}, dX("masked", x, w, Tensor.of(new double[] {0, 1, 1}, 3)));
  }

  @Test
  void tensorThatIsNotReadMayBeNullOrOfAnyRank() {
    double[] ones = {1, 1, 1};
    assertArrayEquals(ones, dX("optional", tensor("3"), null, Tensor.ones(3)));
    assertArrayEquals(ones, dX("optional", tensor("3"), tensor("2 2"), Tensor.ones(3)));
    assertThrows(
        NullPointerException.class, () -> dX("optional", null, tensor("3"), Tensor.ones(3)));
  }

  @Test
  void eachIndexIsCheckedAgainstItsOwnAxis() {
    assertOutOfRange("product", "13 6", "6 4", "index 4 is out of range for extent 4");
    assertOutOfRange("product", "13 6", "30", "the number of indices is not the tensor's rank");
    assertOutOfRange("padded", "1 15", "1 15", "index 1 is out of range for extent 1");
    assertOutOfRange("indexed", "6 40", "4", "index 6 is out of range for extent 6");
    assertOutOfRange("convolved", "2 15", "3 2 30", "index 3 is out of range for extent 3");
  }

  private void assertOutOfRange(String method, String x, String w, String detail) {
    assertRefused(
        IndexOutOfBoundsException.class,
        () -> dX(method, tensor(x), tensor(w), Tensor.ones(1)),
        "of " + method,
        "Model.java:",
        detail,
        "[" + w.replace(" ", ", ") + "]");
  }

  private static double[] dX(String method, @Nullable Tensor x, @Nullable Tensor w, Tensor seed) {
    return Formulas.tensor(FORMULAS.gradient(method, x, w, Example.indices(), seed), "dX")
        .toArray();
  }
}
