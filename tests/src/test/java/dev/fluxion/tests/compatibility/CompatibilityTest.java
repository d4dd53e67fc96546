package dev.fluxion.tests.compatibility;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.gpu.HostReads;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.FluxionJars;
import dev.fluxion.tests.harness.JarLoaders;
import dev.fluxion.tests.harness.Javac;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Fails if a line of a record in {@code api/} no longer holds. Additions pass. Each run writes the
 * current records into {@code tests/target/api}, from where a release copies them.
 */
class CompatibilityTest {
  private static final String SAMPLE = """
      public class Api {
        public static double f(double x) { return x; }
        public void hook() {}
        static void inner() {}
        public interface Rule { double apply(); }
        public @interface Mark { int order() default 1; }
      }
      """;

  @Test
  void thePublicApiHolds() throws Exception {
    List<Class<?>> classes = new ArrayList<>(classesIn(FluxionJars.annotations()));
    classes.addAll(classesIn(FluxionJars.runtime()));
    SortedSet<String> current = Promises.toAll(classes.stream());
    JarLoaders.newProcessors()
        .forEach(processor ->
            processor.getSupportedOptions().forEach(option -> current.add("-A" + option)));
    assertHolds("public.txt", current);
  }

  @Test
  @Tag("gpu")
  void theGpuRuntimesApiHolds() throws Exception {
    URL jar = HostReads.class.getProtectionDomain().getCodeSource().getLocation();
    assertHolds("gpu.txt", Promises.toAll(classesIn(Path.of(jar.toURI())).stream()));
  }

  @Test
  void theGeneratedSignaturesHold() throws IOException {
    Compilation forms = Javac.withFluxion()
        .compile(Files.readString(Path.of("..", "api", "Forms.java")))
        .requireClean();
    Stream<Class<?>> generated = forms.classBytes().keySet().stream()
        .filter(name -> forms.generatedSources().containsKey(name.replaceFirst("\\$.*", "")))
        .map(forms::load);
    assertHolds("generated.txt", Promises.toPackage(generated));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      public static double f | static double f                  | Api: public static double f(double)
      double f(double x)     | double f(float x)                | Api: public static double f(double)
      static double f        | double f                         | Api: public static double f(double)
      f(double x)            | f(double x) throws Exception     | Api: public static double f(double)
      public void hook       | public final void hook           | Api: lets subclasses override void hook()
      double apply();        | double apply(); int more();      | Api$Rule: may be extended by implementing [double apply()]
      default 1;             | default 2;                       | Api$Mark: order defaults to [1]
      default 1;             | default 1; int more();           | Api$Mark: needs only []
      static void inner() {} | public void more() {}            |
      double apply();        | double apply(); default void more() {} |
      default 1;             | default 1; int more() default 0; |
      """)
  void onlyABreakIsCaught(String before, String after, String lost) {
    assertTrue(SAMPLE.contains(before));
    assertEquals(
        Stream.ofNullable(lost).toList(),
        broken(promisesOf(SAMPLE), promisesOf(SAMPLE.replace(before, after))));
  }

  private static Set<String> promisesOf(String source) {
    Compilation compilation = Javac.plain().compile(source).requireClean();
    return Promises.toAll(compilation.classBytes().keySet().stream().map(compilation::load));
  }

  private static void assertHolds(String file, Set<String> current) throws IOException {
    Files.write(Files.createDirectories(Path.of("target", "api")).resolve(file), current);
    List<String> recorded = Files.readAllLines(Path.of("..", "api", file));
    assertFalse(recorded.isEmpty(), file + " is empty");
    assertEquals(
        List.of(),
        broken(recorded, current),
        "released code may rely on these lines of api/" + file);
  }

  private static List<String> broken(Collection<String> recorded, Set<String> current) {
    return recorded.stream().filter(line -> !current.contains(line)).toList();
  }

  private static List<Class<?>> classesIn(Path jar) throws IOException, ClassNotFoundException {
    List<Class<?>> classes = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (String entry : zip.stream().map(ZipEntry::getName).toList()) {
        if (entry.matches("dev/[^-]*\\.class")) {
          String name = entry.replaceFirst("\\.class$", "").replace('/', '.');
          classes.add(Class.forName(name, false, CompatibilityTest.class.getClassLoader()));
        }
      }
    }
    return classes;
  }
}
