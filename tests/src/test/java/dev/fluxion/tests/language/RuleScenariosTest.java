package dev.fluxion.tests.language;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each rule here is the true derivative of a target that Fluxion cannot see through. */
class RuleScenariosTest {
  @TestFactory
  Stream<DynamicTest> rulesServeBothModes() {
    return Scenarios.differentiated("rules.scenarios");
  }
}
