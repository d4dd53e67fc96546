package dev.fluxion.tests.formula;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The examples to second order, with optimisations and without. */
@Tag("slow")
class FormulaModesTest {
  @TestFactory
  Stream<DynamicTest> optimised() {
    return checks(true);
  }

  @TestFactory
  Stream<DynamicTest> unoptimised() {
    return checks(false);
  }

  private static Stream<DynamicTest> checks(boolean optimise) {
    Formulas formulas = new Formulas(Example.bodies(), optimise, true);
    return Example.ALL.stream()
        .map(each -> DynamicTest.dynamicTest(each.name(), () -> each.check(formulas)));
  }
}
