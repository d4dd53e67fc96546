package dev.fluxion.tests.scale;

import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Mismatch;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Prints how processing time grows when each shape is made ten times as large. Arguments name the shapes; the
 * default is all. Processing is javac with {@code -proc:only}.
 */
public final class ScaleBenchmark {
  private static final int LARGE = 10;
  private static final Javac PROCESSING =
      Javac.withFluxion().options("-Afluxion.verify=false", "-proc:only");

  private ScaleBenchmark() {}

  public static void main(String[] args) {
    List<Shape> shapes = args.length == 0
        ? List.of(Shape.values())
        : Stream.of(args).map(Shape::valueOf).toList();
    System.out.printf("%-20s %8s %8s %6s%n", "shape", "1x (s)", "10x (s)", "ratio");
    shapes.forEach(ScaleBenchmark::report);
  }

  private static void report(Shape shape) {
    System.out.printf("%-20s ", shape);
    try {
      // The first run warms the JIT, which would otherwise flatter the ratio.
      seconds(shape, 1);
      double small = Math.min(seconds(shape, 1), seconds(shape, 1));
      double large = seconds(shape, LARGE);
      System.out.printf(Locale.ROOT, "%8.2f %8.2f %6.1f%n", small, large, large / small);
    } catch (Mismatch | RuntimeException e) {
      System.out.println("stopped: " + e.toString().lines().findFirst().orElseThrow());
    }
  }

  private static double seconds(Shape shape, int scale) {
    return seconds(PROCESSING, shape.source(scale));
  }

  static double seconds(Javac javac, String... sources) {
    long start = System.nanoTime();
    javac.compile(sources).requireClean();
    return (System.nanoTime() - start) / 1e9;
  }
}
