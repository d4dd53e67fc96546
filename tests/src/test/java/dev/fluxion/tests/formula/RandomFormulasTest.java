package dev.fluxion.tests.formula;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The system properties {@code formulas.seed} and {@code formulas.count} choose other formulas. */
@Tag("slow")
class RandomFormulasTest {
  private static final int RUNS = 12;

  private final long seed = Long.getLong("formulas.seed", 1);
  private final int count = Integer.getInteger("formulas.count", 40);

  @TestFactory
  Stream<DynamicTest> toFirstOrder() {
    return checks(new Random(seed), count, false);
  }

  @TestFactory
  Stream<DynamicTest> toSecondOrder() {
    return checks(new Random(-seed), Math.max(1, count / 8), true);
  }

  private static Stream<DynamicTest> checks(Random random, int count, boolean secondOrder) {
    return RandomFormula.tests(
        random,
        count,
        secondOrder,
        RUNS,
        (formulas, method, at) -> formulas.check(method, at.x(), at.w(), at.integers(), random));
  }
}
