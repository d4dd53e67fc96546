package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Javac;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordCostTest {
  @ParameterizedTest
  @ValueSource(strings = {"ModelGrad", "ModelJvp"})
  void aFlatRecordNeedsNeitherATapeNorASurvey(String className) {
    String generated = Javac.withFluxion().compile("""
            class Model {
              record Vec(double x, double y) {}
              @dev.fluxion.Differentiable static double area(Vec v) { return v.x() * v.y(); }
            }
            """).requireClean().generatedSource(className);
    assertTrue(generated.contains("shadowOfVec(v)"), generated);
    assertFalse(generated.contains("Tape.open") || generated.contains("Boundary"), generated);
  }
}
