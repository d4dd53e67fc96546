package dev.fluxion.tests.scale;

import dev.fluxion.tests.harness.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A project with many annotated methods that share a helper. As a program, it prints how long builds take. */
public final class ManyMethods {
  private static final int FEW = 50;
  private static final int MANY = 500;
  private static final Javac BUILD = Javac.withFluxion().options("-Afluxion.verify=false");

  private ManyMethods() {}

  /** Each argument is a number of methods in a class. */
  public static void main(String[] args) {
    System.out.printf(
        "%-18s %10s %10s %6s%n", "methods in a class", FEW + " (s)", MANY + " (s)", "ratio");
    for (String argument : args.length == 0 ? List.of("1", "500") : List.of(args)) {
      int perClass = Integer.parseInt(argument);
      // The first build warms the JIT, which would otherwise flatter the ratio.
      seconds(FEW, perClass);
      double few = Math.min(seconds(FEW, perClass), seconds(FEW, perClass));
      double many = seconds(MANY, perClass);
      System.out.printf(Locale.ROOT, "%18d %10.2f %10.2f %6.1f%n", perClass, few, many, many / few);
    }
  }

  /** Method {@code f<n>} is in class {@code Model<n / perClass>}. */
  static String[] sources(int methods, int perClass) {
    List<String> sources = new ArrayList<>(List.of(
        "package many; class Helper { static double link(double x) { return Math.tanh(x); } }"));
    for (int first = 0; first < methods; first += perClass) {
      sources.add(IntStream.range(first, Math.min(methods, first + perClass))
          .mapToObj(ManyMethods::method)
          .collect(Collectors.joining(
              "", "package many; class Model" + first / perClass + " {\n", "}\n")));
    }
    return sources.toArray(String[]::new);
  }

  private static String method(int number) {
    return """
        @dev.fluxion.Differentiable
        static double f%1$d(double[] w, double bias) {
          double level = bias;
          for (int i = 0; i < w.length; i++) {
            level = Helper.link(level * w[i] + bias);
          }
          return %1$d * level;
        }
        """.formatted(number);
  }

  private static double seconds(int methods, int perClass) {
    return ScaleBenchmark.seconds(BUILD, sources(methods, perClass));
  }
}
