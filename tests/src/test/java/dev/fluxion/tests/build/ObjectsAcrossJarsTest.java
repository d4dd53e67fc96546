package dev.fluxion.tests.build;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records, virtual calls and lambdas that cross from a library into its user, and back. */
class ObjectsAcrossJarsTest {
  private static final String GEOMETRY = """
      package lib;
      import java.util.function.DoubleUnaryOperator;
      public final class Geometry {
        private Geometry() {}
        public record Point(double x, double y) {
          public Point times(double s) { return new Point(s * x, s * y); }
          public double dot(Point other) { return x * other.x + y * other.y; }
        }
        @dev.fluxion.Differentiable
        public static double area(double side) { return sum(t -> t * side, 1) * Curve.square().at(side); }
        public static double sum(DoubleUnaryOperator f, int n) {
          double total = 0;
          for (int i = 1; i <= n; i++) total += f.applyAsDouble(i);
          return total;
        }
      }
      """;
  private static final String CURVE = """
      package lib;
      public interface Curve {
        double at(double t);
        static Curve square() { return new lib.hidden.Square(); }
        static Curve line(double slope) { return t -> slope * t; }
        static Curve shifted(Curve base, double shift) {
          return new Curve() { @Override public double at(double t) { return base.at(t + shift); } };
        }
      }
      """;
  private static final String SQUARE = """
      package lib.hidden;
      public final class Square implements lib.Curve {
        public Square() {}
        @Override public double at(double t) { return t * t; }
      }
      """;

  @TempDir
  Path folder;

  private Project library() throws IOException {
    return new Project(folder.resolve("library"))
        .write("lib/Geometry.java", GEOMETRY)
        .write("lib/Curve.java", CURVE)
        .write("lib/hidden/Square.java", SQUARE);
  }

  @Test
  void recordsAndTheirMethods() throws Exception {
    String body = "var p = new lib.Geometry.Point(x, 2); return p.times(x).dot(p);";
    Consumer.of(folder, body, library().build().jar()).hasSlope(31);
  }

  @Test
  void theUsersLambdaRunsInsideTheLibrary() throws Exception {
    String body = "return lib.Geometry.sum(t -> t * x * x, 3);";
    Consumer.of(folder, body, library().build().jar()).hasSlope(36);
  }

  @Test
  void theLibrarysLambdasAndAnonymousClassesRunInTheUser() throws Exception {
    String body = "return lib.Curve.shifted(lib.Curve.line(x), x).at(1);";
    Consumer.of(folder, body, library().build().jar()).hasSlope(7);
  }

  @Test
  void anObjectFromElsewhereDispatchesOverEveryLibrarysClasses() throws Exception {
    Path base = library().build().jar();
    Path plugin = new Project(folder.resolve("plugin"))
        .write("plug/Cube.java", """
            package plug;
            public final class Cube implements lib.Curve {
              public Cube() {}
              @dev.fluxion.Differentiable static double of(double t) { return t * t * t; }
              @Override public double at(double t) { return of(t); }
            }
            """)
        .build("-cp", Consumer.path(List.of(base)))
        .jar();
    Consumer consumer = Consumer.of(
        folder,
        "return Made.of(\"lib.hidden.Square\").at(x) + Made.of(\"plug.Cube\").at(x);",
        base,
        plugin);
    consumer.project().write("demo/Made.java", """
        package demo;
        class Made {
          static lib.Curve of(String name) {
            try {
              return (lib.Curve) Class.forName(name).getConstructor().newInstance();
            } catch (ReflectiveOperationException e) {
              throw new IllegalStateException(e);
            }
          }
        }
        """);
    consumer.hasSlope(33);
  }

  @Test
  void aPackageThatAModuleDoesNotExportIsNotNamed() throws Exception {
    Path jar = AcrossJarsTest.asModule(library(), "lib", "exports lib; opens lib.hidden;")
        .jar();
    Consumer consumer = Consumer.of(folder, "return lib.Geometry.area(x);", jar).asModule("lib");
    assertEquals("27.0 27.0", consumer.runModule());
  }
}
