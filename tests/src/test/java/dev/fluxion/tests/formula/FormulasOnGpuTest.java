package dev.fluxion.tests.formula;

import dev.fluxion.standin.OnGpu;
import dev.fluxion.tests.gpu.BothDevices;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Random formulas, which {@code formulas.seed} and {@code formulas.count} choose. */
@OnGpu
@Tag("slow")
final class FormulasOnGpuTest {
  private static final int RUNS = 4;

  @TestFactory
  Stream<DynamicTest> randomFormulasAgreeWithTheCpu() {
    return RandomFormula.tests(
        new Random(Long.getLong("formulas.seed", 1)),
        Integer.getInteger("formulas.count", 6),
        false,
        RUNS,
        (formulas, method, at) ->
            BothDevices.assertAlike(formulas.compiled(), method, at.x(), at.w(), at.integers()));
  }
}
