package dev.fluxion.tests.scale;

import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Mismatch;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Prints how build time grows when each shape is made ten times as large. Arguments name the shapes; the
 * default is all. Processing is javac with {@code -proc:only}; the build also compiles what was generated.
 */
public final class ScaleBenchmark {
  private static final int LARGE = 10;
  private static final Javac BUILD = Javac.withFluxion().options("-Afluxion.verify=false");
  private static final Javac PROCESSING = BUILD.options("-proc:only");

  private ScaleBenchmark() {}

  public static void main(String[] args) {
    List<Shape> shapes = args.length == 0
        ? List.of(Shape.values())
        : Stream.of(args).map(Shape::valueOf).toList();
    System.out.printf("%-20s %-10s %8s %8s %6s%n", "shape", "stage", "1x (s)", "10x (s)", "ratio");
    for (Shape shape : shapes) {
      report(shape, "processing", PROCESSING);
      report(shape, "build", BUILD);
    }
  }

  private static void report(Shape shape, String stage, Javac javac) {
    System.out.printf("%-20s %-10s ", shape, stage);
    try {
      // The first run warms the JIT, which would otherwise flatter the ratio.
      seconds(javac, shape.source(1));
      double small = Math.min(seconds(javac, shape.source(1)), seconds(javac, shape.source(1)));
      double large = seconds(javac, shape.source(LARGE));
      System.out.printf(Locale.ROOT, "%8.2f %8.2f %6.1f%n", small, large, large / small);
    } catch (Mismatch | RuntimeException e) {
      System.out.println("stopped: " + e.toString().lines().findFirst().orElseThrow());
    }
  }

  private static double seconds(Javac javac, String source) {
    long start = System.nanoTime();
    javac.compile(source).requireClean();
    return (System.nanoTime() - start) / 1e9;
  }
}
