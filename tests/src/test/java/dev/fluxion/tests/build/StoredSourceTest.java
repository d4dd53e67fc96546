package dev.fluxion.tests.build;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** What a library stores, and what its users get when that is stale, damaged or incomplete. */
class StoredSourceTest {
  private static final String POWERS = """
      package lib;
      public final class Powers {
        private Powers() {}
        @dev.fluxion.Differentiable public static double square(double x) { return x * x; }
        public static double other(double x) { return BODY; }
      }
      """;
  private static final String ACTIVE = "return lib.Powers.other(x);";
  private static final String PASSIVE = "return x * lib.Powers.other(2);";

  @TempDir
  Path folder;

  private Project library(String body) throws IOException {
    return new Project(folder.resolve("library"))
        .write("lib/Powers.java", POWERS.replace("BODY", body));
  }

  private Project dependency(String members) throws IOException {
    return new Project(folder.resolve("dependency"))
        .write("dep/Tools.java", "package dep; public interface Tools { " + members + " }")
        .build("-proc:none");
  }

  private static String[] on(Project dependency) {
    return new String[] {"-cp", Consumer.path(List.of(dependency.classes()))};
  }

  @Test
  void onlyWhatTheAnnotatedClassesReachIsStored() throws IOException {
    Project library = library("Helper.shape().at(x)")
        .write(
            "lib/Helper.java",
            "package lib; class Helper { static Shape shape() { return null; } }")
        .write("lib/Shape.java", "package lib; interface Shape { double at(double x); }")
        .write(
            "lib/Line.java",
            "package lib; class Line implements Shape { public double at(double x) { return x; } }")
        .write(
            "lib/Shapes.java",
            "package lib; class Shapes { static Shape flat() { return x -> 1; } }")
        .write("lib/Secret.java", "package lib; class Secret { double y = Powers.other(1); }")
        .build();
    try (Stream<Path> files = Files.list(library.classes().resolve("lib"))) {
      assertEquals(
          List.of("Helper", "Line", "Powers", "Shape", "Shapes"),
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".fluxion"))
              .map(name -> name.replace(".fluxion", ""))
              .sorted()
              .toList());
    }
  }

  @Test
  void everyBuildStoresTheSameBytes() throws IOException {
    Project elsewhere = new Project(folder.resolve("elsewhere"))
        .write("lib/Powers.java", POWERS.replace("BODY", "x"));
    assertArrayEquals(
        Files.readAllBytes(entryOf(library("x").build())),
        Files.readAllBytes(entryOf(elsewhere.build())));
  }

  /** The fixture is a library as the first release built it. Never build it again. */
  @Test
  void formatOneStillOpens() throws Exception {
    Path jar = folder.resolve("format-1.jar");
    try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("format-1.jar"))) {
      Files.copy(in, jar);
    }
    Consumer.of(folder, "return old.Powers.cube(x) + Math.rint(x);", jar).hasSlope(28);
  }

  @Test
  void aClassThatWasCompiledAgainWithoutFluxionIsNotTakenFromItsOldSource() throws Exception {
    library("x * x").build();
    Path stale = library("5 * x").build("-proc:none").jar();
    Consumer.of(folder, ACTIVE, stale)
        .isRefused("StoredSource", "Powers.other", "lib/Powers.class");
    Consumer.of(folder, PASSIVE, stale).hasSlope(10);
  }

  @Test
  void aNewerFormatIsAnErrorOnlyWhereItIsNeeded() throws Exception {
    Project library = library("x * x").build();
    Files.writeString(entryOf(library), "fluxion-format 2\nanything", StandardCharsets.UTF_8);
    Consumer.of(folder, ACTIVE, library.jar()).isRefused("StoredVersion", "format 2", "format 1");
    Consumer.of(folder, PASSIVE, library.jar()).hasSlope(4);
  }

  @Test
  void aDamagedEntryIsNamed() throws IOException {
    Project library = library("x * x").build();
    byte[] whole = Files.readAllBytes(entryOf(library));
    byte[] flipped = whole.clone();
    flipped[whole.length - 1] ^= 1;
    for (byte[] bytes : List.of(new byte[0], Arrays.copyOf(whole, whole.length / 2), flipped)) {
      Files.write(entryOf(library), bytes);
      Consumer.of(folder, ACTIVE, library.classes()).isRefused("StoredSource", "is damaged");
    }
  }

  @Test
  void aConstantThatHasChangedSinceIsNoticed() throws IOException {
    Path jar =
        library("dep.Tools.RATE * x").build(on(dependency("double RATE = 2;"))).jar();
    Consumer.of(folder, ACTIVE, jar, dependency("double RATE = 7;").classes())
        .isRefused("StoredSource", "another value of Tools.RATE");
  }

  @Test
  void anOverloadThatWasAddedSinceIsNoticed() throws IOException {
    String old = "static int size(long n) { return 2; }";
    Path jar = library("dep.Tools.size(1) * x").build(on(dependency(old))).jar();
    Project newer = dependency(old + " static int size(int n) { return 7; }");
    Consumer.of(folder, ACTIVE, jar, newer.classes()).isRefused("StoredSource", "size(int)");
  }

  @Test
  void aMissingDependencySparesTheMethodsThatDoNotUseIt() throws Exception {
    Path jar = library("x > 5 ? dep.Tools.size() : x")
        .build(on(dependency("static int size() { return 2; }")))
        .jar();
    Consumer.of(folder, ACTIVE, jar).isRefused("StoredSource", "Powers.java:5", "dep");
    Consumer.of(folder, "return lib.Powers.square(x) * lib.Powers.other(2);", jar)
        .hasSlope(12);
  }

  @Test
  void missingAnnotationsDoNotMatter() throws Exception {
    String annotated = POWERS
        .replace(
            "public static double other(",
            "@dep.Tools.Note public static double other(@dep.Tools.Note ")
        .replace("return BODY", "@dep.Tools.Note double y = x * x; return y");
    Path jar = library("x")
        .write("lib/Powers.java", annotated)
        .build(on(dependency("@interface Note {}")))
        .jar();
    Consumer.of(folder, ACTIVE, jar).hasSlope(6);
  }

  @Test
  void anErrorInsideTheLibraryIsReportedAtTheUsersCall() throws IOException {
    Path jar = library("new java.math.BigDecimal(x).doubleValue()").build().jar();
    Consumer.of(folder, ACTIVE, jar).isRefused("OpaqueCode", "BigDecimal", "Powers.java:5");
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_25)
  void theLibrarysSourceMayBeNewerThanItsUsers() throws Exception {
    Path jar = library(
            "switch ((Object) 2) { case Integer n when n > 1 -> n * x; case Object _ -> x; }")
        .build()
        .jar();
    Consumer.of(folder, ACTIVE, jar).hasSlope(2, "--release", "17");
  }

  @Test
  void passiveCodeMayUseAMemberThatAToolAddedToTheLibrary() throws Exception {
    Path entry = entryOf(library("x * x").build());
    byte[] header = "fluxion-format 1\n".getBytes(StandardCharsets.UTF_8);
    String text;
    try (InputStream in = Files.newInputStream(entry)) {
      assertArrayEquals(header, in.readNBytes(header.length));
      text = new String(new InflaterInputStream(in).readAllBytes(), StandardCharsets.UTF_8);
    }
    Files.write(entry, header);
    try (OutputStream out =
        new DeflaterOutputStream(Files.newOutputStream(entry, StandardOpenOption.APPEND))) {
      out.write(text.replaceAll(".* other.*", "").getBytes(StandardCharsets.UTF_8));
    }
    Consumer.of(folder, PASSIVE, entry.resolve("../..").normalize()).hasSlope(4);
  }

  @Test
  void theLibrarysCharactersNeedNotBeInTheUsersEncoding() throws Exception {
    Path jar = library("x * x * \"\u03c0\".charAt(0)").build().jar();
    Consumer.of(folder, ACTIVE, jar).hasSlope(6 * 960, "-encoding", "US-ASCII");
  }

  private static Path entryOf(Project library) {
    return library.classes().resolve("lib/Powers.fluxion");
  }
}
