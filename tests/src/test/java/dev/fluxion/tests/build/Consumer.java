package dev.fluxion.tests.build;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project that differentiates {@code f(x)} through libraries, at 3. Its body is on line 5. */
record Consumer(Project project, List<Path> libraries) {
  private static final String MODEL = """
      package demo;
      public final class Model {
        private Model() {}
        @dev.fluxion.Differentiable static double f(double x) {
          BODY
        }
        public static void main(String[] args) {
          System.out.print(ModelGrad.f(3).dX() + " " + ModelJvp.f(3, 1).tangent());
        }
      }
      """;

  static Consumer of(Path folder, String body, Path... libraries) throws IOException {
    Project project = new Project(folder.resolve("consumer"))
        .write("demo/Model.java", MODEL.replace("BODY", body));
    return new Consumer(project, List.of(libraries));
  }

  /** Fluxion's own jars, and then these. */
  static String path(List<Path> libraries) {
    return Stream.concat(Stream.of(Project.LIBRARIES), libraries.stream().map(Path::toString))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** Builds and runs on the class path, in both modes. */
  void hasSlope(double slope, String... options) throws IOException, InterruptedException {
    assertEquals(slope + " " + slope, run(options));
  }

  /** Gives all that the program prints. */
  String run(String... options) throws IOException, InterruptedException {
    project.build(join(List.of("-Afluxion.verify=true", "-cp", path(libraries)), options));
    return java("-cp", runPath(), "demo.Model");
  }

  /** Builds as a module that requires the given ones. */
  Consumer asModule(String... required) throws IOException {
    return asModule(List.of(), required);
  }

  Consumer asModule(List<String> options, String... required) throws IOException {
    String requires =
        Stream.of(required).map(m -> "requires " + m + ";").collect(Collectors.joining());
    project
        .write(
            "module-info.java",
            "@SuppressWarnings(\"requires-automatic\") module demo { requires static dev.fluxion;"
                + " requires dev.fluxion.runtime; " + requires + " }")
        .build(join(options, "--module-path", path(libraries)));
    return this;
  }

  String runModule(String... options) throws IOException, InterruptedException {
    return java(join(List.of(options), "--module-path", runPath(), "-m", "demo/demo.Model"));
  }

  /** Requires one error, at the body of {@code f}, with this tag and these words. */
  void isRefused(String tag, String... words) throws IOException {
    String log = project.javac("-cp", path(libraries));
    assertTrue(log.contains("Model.java:5: error: [Fluxion:" + tag + "]"), log);
    assertEquals(2, log.split("\\[Fluxion:", -1).length, log);
    assertTrue(Stream.of(words).allMatch(log::contains), log);
  }

  /** Requires such an error, among any others, under a processor path. */
  void failsWith(String processorPath, String tag, String... words) throws IOException {
    String log = project.javac("-cp", path(libraries), "-processorpath", processorPath);
    assertTrue(log.contains("Model.java:5: error: [Fluxion:" + tag + "]"), log);
    assertTrue(Stream.of(words).allMatch(log::contains), log);
  }

  private String runPath() {
    return path(libraries) + File.pathSeparator + project.classes();
  }

  private static String[] join(List<String> first, String... rest) {
    return Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new);
  }

  private static String java(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(arguments));
    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(java.getInputStream().readAllBytes(), Charset.defaultCharset());
    java.waitFor();
    return output;
  }
}
