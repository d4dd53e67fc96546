package dev.fluxion.tests.build;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildSetupsTest {
  private static final String MODEL = """
      package demo;
      public final class Model {
        private Model() {}
        @dev.fluxion.Differentiable static double f(double x) { return BODY; }
        public static double run() { var gradient = ModelGrad.f(3); return gradient.dX(); }
        record Checked(double slope) { Checked { slope = ModelJvp.f(slope, 1).tangent(); } }
      }
      """;

  @TempDir
  Path folder;

  private Project withBody(String body) throws IOException {
    return new Project(folder).write("demo/Model.java", MODEL.replace("BODY", body));
  }

  @Test
  void aClassMayUseItsOwnGeneratedClasses() throws Exception {
    assertEquals(6.0, withBody("x * x").build("--release", "17").run("demo.Model"));
  }

  @Test
  void aChainOfClassesThatUseGeneratedOnesTakesARoundEach() throws Exception {
    Project project = withBody("x * MiddleGrad.f(1).dX()")
        .write(
            "demo/Base.java",
            "package demo; class Base { @dev.fluxion.Differentiable static double f(double x) { return x * x; } }")
        .write(
            "demo/Middle.java",
            "package demo; class Middle { @dev.fluxion.Differentiable static double f(double x) { return x * Slopes.ofBase().dX(); } }")
        .write(
            "demo/Slopes.java",
            "package demo; class Slopes { static BaseGrad.FGradient ofBase() { return BaseGrad.f(2); } }");
    assertEquals(4.0, project.build().run("demo.Model"));
  }

  @Test
  void staleClassesAndSourcesAreReplaced() throws Exception {
    Project project = withBody("x * x").build();
    String withOldClasses = Project.LIBRARIES + File.pathSeparator + project.classes();
    withBody("x * x * x").build("-cp", withOldClasses);
    assertEquals(27.0, project.run("demo.Model"));
    withBody("5 * x")
        .build("-cp", withOldClasses, "-sourcepath", project.generated().toString());
    assertEquals(5.0, project.run("demo.Model"));
  }

  @Test
  void aStaleGeneratedClassDoesNotHideAChangedSignature() throws Exception {
    String base =
        "package demo; class Base { @dev.fluxion.Differentiable static double f(double x) { return x * x; } }";
    Project project =
        withBody("x * BaseGrad.f(2).dX()").write("demo/Base.java", base).build();
    withBody("x * BaseGrad.f(2, 5).dX()")
        .write(
            "demo/Base.java",
            base.replace("double x)", "double x, int n)").replace("x * x", "n * x"))
        .build("-cp", Project.LIBRARIES + File.pathSeparator + project.classes());
    assertEquals(5.0, project.run("demo.Model"));
  }

  @Test
  void aNamedModuleBuilds() throws Exception {
    Project project = withBody("x * x * java.sql.Types.DOUBLE * java.util.List.of(1).size()")
        .write("module-info.java", """
            @SuppressWarnings("requires-automatic")
            module demo { requires static dev.fluxion; requires dev.fluxion.runtime; requires java.sql; exports demo; }
            """);
    assertEquals(48.0, project.build("--module-path", Project.LIBRARIES).run("demo.Model"));
  }

  @Test
  void sourcesMayBeInAnotherEncoding() throws Exception {
    String text = MODEL
        .replace("BODY", "größe * \"é\\u03c0\".chars().sum()")
        .replace("double x", "double größe")
        .replace("dX", "dGröße");
    for (Charset encoding : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16)) {
      Project project =
          new Project(folder.resolve(encoding.name())).write("demo/Model.java", text, encoding);
      assertEquals(233.0 + 960, project.build("-encoding", encoding.name()).run("demo.Model"));
    }
  }

  @Test
  void aLibraryPackageMayBeSplitOverJars() throws IOException {
    List<String> path = new ArrayList<>(List.of(Project.LIBRARIES));
    for (String name : List.of("One", "Two")) {
      String link = "static One first() { return null; } default int count() { return 1; }";
      path.add(new Project(folder.resolve(name))
          .write(
              "lib/" + name + ".java",
              "package lib; public interface " + name + " { static int size() { return 2; } " + link
                  + " }")
          .build("-cp", String.join(File.pathSeparator, path))
          .jar()
          .toString());
    }
    Project project = withBody("x * lib.Two.first().count()");
    assertEquals("", project.javac("-cp", String.join(File.pathSeparator, path)));
    assertTrue(Files.exists(project.classes().resolve("demo/ModelGrad.class")));
  }

  @Test
  void libraryClassesThatNobodyNamesRaiseNoWarnings() throws IOException {
    Project library = new Project(folder.resolve("a library"))
        .write(
            "lib/Used.java",
            "package lib; public interface Used { static int size() { return 2; } }")
        .write("lib/Note.java", "package lib; @interface Note { int value(); }")
        .write("lib/Unused.java", "package lib; @Note(1) class Unused {}")
        .build("-proc:none");
    Files.delete(library.classes().resolve("lib/Note.class"));
    String path = Project.LIBRARIES + File.pathSeparator + library.jar();
    assertEquals("", withBody("x * lib.Used.size()").javac("-cp", path));
  }

  @Test
  void aFolderThatCannotBeWrittenIsReported() throws IOException {
    Project project = withBody("x * x");
    Files.createDirectories(project.generated().resolve("demo/ModelGrad.java/occupied"));
    String log = project.javac();
    assertTrue(
        log.contains("Model.java:4: error: [Fluxion:CannotWrite] cannot write demo.ModelGrad"),
        log);
  }
}
