package dev.fluxion.tests.language;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

/** Programs as users write them: each is differentiated correctly or refused where it should be. */
class LanguageTest {
  @TestFactory
  Stream<DynamicTest> passiveCodeIsUnrestricted() {
    return Scenarios.differentiated("passive-code.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> passiveCodeMayUsePrivateAndLocalClasses() {
    return Scenarios.differentiated("hidden-classes.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> passiveCodeMayWatchActiveValues() {
    return Scenarios.differentiated("watching-active-values.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> objectsCarryDerivatives() {
    return Scenarios.differentiated("objects.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> programsNeedNoRewriting() {
    return Scenarios.differentiated("user-programs.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> exceptionsMayBeCaughtAroundDerivatives() {
    return Scenarios.differentiated("caught-exceptions.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> objectsMixWithEverythingElse() {
    return Scenarios.differentiated("object-regressions.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> arithmeticIsJavas() {
    return Scenarios.differentiated("numbers.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> derivativesPassThroughLambdas() {
    return Scenarios.differentiated("lambdas.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> derivativesPassThroughCollectionsAndBoxes() {
    return Scenarios.differentiated("collections.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> derivativesPassThroughStreams() {
    return Scenarios.reordered("streams.scenarios");
  }

  @TestFactory
  @EnabledForJreRange(min = JRE.JAVA_25)
  Stream<DynamicTest> newerSyntaxIsUnderstood() {
    return Scenarios.differentiated("newer-syntax.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> exceptionsAreTheOriginals() {
    return Scenarios.throwing("exceptions.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> exceptionsOfStreamsAndCollectionsAreTheJdks() {
    return Scenarios.throwing("modelled-exceptions.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> streamsWithoutModelsAreRefused() {
    return Scenarios.refused("stream-refusals.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> noDerivativeIsLostInSilence() {
    return Scenarios.refused("lost-derivatives.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> derivativesFollowIndirectRoutes() {
    return Scenarios.differentiated("indirect-routes.scenarios");
  }

  @TestFactory
  Stream<DynamicTest> viewsOfActiveArraysAreRefused() {
    return Scenarios.refusedWhenCalled("views.scenarios", "is a view of");
  }
}
