package dev.fluxion.processor.frontend;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * The functions of well-known libraries whose implementation should not be differentiated, as it
 * works on bits and tables, or has special cases that are flat. Nothing else knows a library.
 */
final class ShippedRules {
  private static final List<String> ROOTS = List.of("org.apache.commons.math3.", "org.hipparchus.");
  private static final String NUMBERS = "org.apache.commons.numbers.gamma.";
  private static final List<String> MOMENTS = List.of("getMean", "getStandardDeviation");
  private static final Map<String, Shipped> RULES = new HashMap<>();

  /**
   * The rule for one method.
   *
   * @param tangent a method of the model {@code Tangents}, or empty if the result is a pair of
   *     numbers, each of which has one of its own name
   * @param getters what that method takes in place of the receiver
   */
  record Shipped(String tangent, List<String> getters) {}

  static {
    for (String root : ROOTS) {
      add(
          root + "util.FastMath",
          List.of(),
          Map.of(
              "asinh(double)", "asinh",
              "acosh(double)", "acosh",
              "atanh(double)", "atanh",
              "log(double,double)", "logToBase",
              "pow(double,int)", "integerPower",
              "pow(double,long)", "integerPower",
              "sinCos(double)", "",
              "sinhCosh(double)", ""));
      add(
          root + "special.Erf",
          List.of(),
          Map.of(
              "erf(double)", "erf",
              "erfc(double)", "erfc",
              "erf(double,double)", "erfBetween",
              "erfInv(double)", "inverseErf",
              "erfcInv(double)", "inverseErfc"));
      add(
          root + "special.Gamma",
          List.of(),
          Map.of(
              "gamma(double)", "gamma",
              "logGamma(double)", "logGamma",
              "digamma(double)", "digamma",
              "trigamma(double)", "trigamma",
              "regularizedGammaP(double,double)", "lowerGamma",
              "regularizedGammaQ(double,double)", "upperGamma"));
      add(
          root + "special.Beta",
          List.of(),
          Map.of(
              "logBeta(double,double)",
              "logBeta",
              "regularizedBeta(double,double,double)",
              "incompleteBeta"));
      for (String home : List.of("distribution.", "distribution.continuous.")) {
        add(
            root + home + "NormalDistribution",
            MOMENTS,
            Map.of(
                "cumulativeProbability(double)", "normalProbability",
                "cumulativeProbability(double,double)", "normalProbabilityBetween",
                "probability(double,double)", "normalProbabilityBetween",
                "inverseCumulativeProbability(double)", "normalQuantile",
                "density(double)", "normalDensity",
                "logDensity(double)", "normalLogDensity"));
      }
    }
    for (String name : List.of(
        "Erf", "Erfc", "InverseErf", "InverseErfc", "Gamma", "LogGamma", "Digamma", "Trigamma")) {
      add(
          NUMBERS + name,
          List.of(),
          Map.of("value(double)", Character.toLowerCase(name.charAt(0)) + name.substring(1)));
    }
    add(NUMBERS + "ErfDifference", List.of(), Map.of("value(double,double)", "erfBetween"));
    add(NUMBERS + "LogBeta", List.of(), Map.of("value(double,double)", "logBeta"));
    add(NUMBERS + "RegularizedGamma.P", List.of(), Map.of("value(double,double)", "lowerGamma"));
    add(NUMBERS + "RegularizedGamma.Q", List.of(), Map.of("value(double,double)", "upperGamma"));
    add(
        NUMBERS + "RegularizedBeta",
        List.of(),
        Map.of(
            "value(double,double,double)",
            "incompleteBeta",
            "complement(double,double,double)",
            "betaComplement"));
  }

  private final Javac javac;

  ShippedRules(Javac javac) {
    this.javac = javac;
  }

  private static void add(String className, List<String> getters, Map<String, String> tangents) {
    tangents.forEach(
        (method, tangent) -> RULES.put(className + "." + method, new Shipped(tangent, getters)));
  }

  /** A method of an object is traced if it has source, as the object's own numbers may then vary too. */
  Optional<Shipped> of(ExecutableElement method) {
    TypeElement owner = Syntax.owner(method);
    return Optional.ofNullable(
            RULES.get(owner.getQualifiedName() + "." + Facts.signature(method, javac.types)))
        .filter(unused -> Syntax.isStatic(method) || !javac.isInSight(owner));
  }

  /** Whether a class has the methods of {@code Math} under their own names. */
  static boolean mirrorsMath(TypeElement type) {
    return isNamed(type, "util.FastMath");
  }

  /** Whether a class is the result of a rule: two numbers, each with an accessor of its name. */
  static boolean isPair(TypeElement type) {
    return isNamed(type, "util.SinCos") || isNamed(type, "util.SinhCosh");
  }

  private static boolean isNamed(TypeElement type, String name) {
    return ROOTS.stream().anyMatch(root -> type.getQualifiedName().contentEquals(root + name));
  }
}
