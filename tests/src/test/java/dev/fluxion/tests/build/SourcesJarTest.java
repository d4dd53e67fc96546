package dev.fluxion.tests.build;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.FluxionJars;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Differentiates through a library that was built without Fluxion, from its sources jar. */
class SourcesJarTest {
  /** At 3, {@code area} has the slope 2 + 4 + 6 * 3. */
  private static final String CURVE = """
      package lib;
      import java.util.function.DoubleUnaryOperator;
      // Caf\u00e9
      public class Curve {
        private static final double[] WEIGHTS = {2, 4};
        private final double level;
        private int uses;
        public Curve(double level) { this.level = level; }
        public double level() { return level; }
        public Curve times(double factor) { return new Curve(level * factor); }
        public static double area(double x, DoubleUnaryOperator f) {
          Curve curve = new Curve(x);
          curve.uses++;
          double a = curve.level, b = 0;
          for (int i = 0; i < 2; i++) b += WEIGHTS[i] * a;
          return a > 0 ? b + Hidden.thrice(f.applyAsDouble(a)) : a - b;
        }
      }
      class Hidden {
        static double thrice(double x) { return 3.0 * x; }
      }
      """;

  private static final String AREA = "return lib.Curve.area(x, t -> t * x);";

  @TempDir
  Path folder;

  @Test
  void reachesPrivateMembersTablesAndCallbacks() throws Exception {
    Consumer consumer = Consumer.of(folder, AREA, library(CURVE));
    consumer.hasSlope(24, "-processorpath", sources("1.0", CURVE));
    assertTrue(Project.contents(consumer.project().generated()).values().stream()
        .allMatch(text ->
            text.contains("// Derived from the source of curves-1.0.jar, whose licence applies.")));
  }

  @Test
  void itsObjectsComeInAndGoOut() throws Exception {
    Project project = new Project(folder.resolve("user")).write("demo/Model.java", """
        package demo;
        public final class Model {
          private Model() {}
          @dev.fluxion.Differentiable(wrt = {"curve", "x"})
          static lib.Curve f(lib.Curve curve, double x) { return curve.times(x * x); }
          public static void main(String[] args) {
            var seed = new ModelGrad.CurveDerivative().level(1);
            var found = ModelGrad.fVjp(new lib.Curve(5), 3, seed);
            System.out.print(found.value().level() + " " + found.dCurve().level() + " " + found.dX());
          }
        }
        """);
    assertEquals(
        "45.0 9.0 30.0",
        new Consumer(project, List.of(library(CURVE)))
            .run("-processorpath", sources("1.0", CURVE)));
  }

  @Test
  void missingAnnotationsAndLombokDoNotMatter() throws Exception {
    String getter = "public double level() { return level; }";
    String published = CURVE
        .replace(getter, "")
        .replace("import java", "import lombok.Getter; import java")
        .replace("private final double", "@Getter private final double");
    Consumer.of(folder, "return new lib.Curve(x).times(x).level();", library(CURVE))
        .hasSlope(6, "-processorpath", sources("1.0", published));
  }

  @Test
  void theErrorNamesTheSourcesToAdd() throws Exception {
    Consumer.of(folder, "return new lib.Curve(x).level();", library(CURVE))
        .failsWith(
            FluxionJars.processor().toString(),
            "OpaqueCode",
            "put curves-1.0-sources.jar on the processor path");
  }

  @Test
  void anotherVersionIsAnError() throws Exception {
    Consumer.of(folder, AREA, library(CURVE))
        .failsWith(
            sources("1.1", CURVE),
            "SourcesMismatch",
            "version 1.1, and the classes of version 1.0");
  }

  @Test
  void anyChangeToTheCodeIsAnError() throws Exception {
    Consumer consumer = Consumer.of(folder, AREA, library(CURVE));
    for (List<String> change : List.of(
        List.of("3.0 * x", "3.5 * x"),
        List.of("b +=", "b -="),
        List.of("a - b", "b - a"),
        List.of("i < 2", "i <= 2"),
        List.of("a > 0", "!(a > 0)"),
        List.of("WEIGHTS[i]", "WEIGHTS[1]"),
        List.of("this.level = level", "this.level = -level"),
        List.of("Hidden.thrice(", "Math.sin("),
        List.of("public double level() { return level; }", ""))) {
      consumer.failsWith(
          sources("1.0", CURVE.replace(change.get(0), change.get(1))), "SourcesMismatch");
    }
  }

  @Test
  void aMethodThatNeedsAnAbsentClassSaysWhich() throws Exception {
    Consumer.of(folder, AREA, library(CURVE))
        .failsWith(
            sources("1.0", CURVE.replace("3.0 * x", "absent.Extra.scale(x)")),
            "LibrarySource",
            "absent");
  }

  @Test
  void aNamedModuleNeedsTheFlagThatTheErrorGives() throws Exception {
    Project library = new Project(folder.resolve("library"))
        .write("module-info.java", "module lib { exports lib; }");
    Consumer consumer = Consumer.of(folder, AREA, library(library, CURVE));
    consumer.asModule(List.of("-processorpath", sources("1.0", CURVE)), "lib");
    String failure = consumer.runModule();
    assertTrue(failure.contains("--add-opens lib/lib=demo"), failure);
    assertEquals("24.0 24.0", consumer.runModule("--add-opens", "lib/lib=demo"));
  }

  @Test
  void theCompilerLoadsNoClassThatNothingNames() throws Exception {
    Project library = new Project(folder.resolve("library"))
        .write("top/Mark.java", "package top; public @interface Mark { int value(); }")
        .write("top/Marked.java", "package top; @Mark(1) public interface Marked {}")
        .write("top/inner/Count.java", "package top.inner; public interface Count { int TWO = 2; }")
        .build("-proc:none");
    Files.delete(library.classes().resolve("top/Mark.class"));
    Consumer.of(folder, "return top.inner.Count.TWO * x;", library.classes()).hasSlope(2);
  }

  private Path library(String source) throws IOException {
    return library(new Project(folder.resolve("library")), source);
  }

  private Path library(Project project, String source) throws IOException {
    project.write("lib/Curve.java", source).build("-proc:none", "-Xlint:-auxiliaryclass");
    return Files.move(project.jar(), folder.resolve("curves-1.0.jar"));
  }

  /** The processor path with a sources jar, which is in Latin-1 as those of old libraries are. */
  private String sources(String version, String source) throws IOException {
    Path jar =
        Files.createTempDirectory(folder, "sources").resolve("curves-" + version + "-sources.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("lib/Curve.java"));
      out.write(source.getBytes(StandardCharsets.ISO_8859_1));
    }
    return FluxionJars.processor() + File.pathSeparator + jar;
  }
}
