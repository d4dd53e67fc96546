package dev.fluxion.tests.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The generator and its runner, without the processor. */
@Tag("slow")
class GeneratorTest {
  private static final int SEEDS = 300;
  private static final List<String> FEATURES = List.of(
      "} else if",
      " && ",
      " || ",
      "do {",
      "while (",
      "for (long",
      "for (double[] a",
      "#-- > 0",
      "break loop",
      "continue loop",
      "break block",
      "return;",
      "default:",
      "yield",
      "[next",
      "float[]",
      "long wide",
      "int[] p",
      "double[][][]",
      "jagged",
      "var held",
      "TABLE :",
      "System.arraycopy",
      ".clone()",
      "copyOf(",
      "copyOfRange",
      "Arrays.fill",
      "Arrays.sort",
      "StrictMath",
      "double...",
      "depth - 1",
      "private static void",
      "tick(",
      "nextDouble",
      "@Parallel",
      "@Constant double[]",
      "void f(",
      "double[] f(");

  /** Patterns, sought outside the classes whose text is fixed. */
  private static final List<String> OBJECT_FEATURES = List.of(
      "new Vec\\(",
      "new Segment\\(",
      "new Pair<",
      "new Cell<",
      "Vec\\[] row",
      "\\? vec\\d+ : ",
      "(?m)^ {6,}vec\\d+ = ",
      "static Vec helper",
      "static final Vec SHARED",
      "Body\\[] row",
      "Body body\\d+ = body",
      "\\.next = ",
      "\\.history = ",
      "\\.partner\\) \\{",
      "new Heavy\\(",
      "\\.step\\(",
      "\\.meet\\(",
      "synchronized",
      "\\.twice\\(",
      "Bend\\.SHARP",
      "new Wave\\(",
      "new Curve\\(\\) \\{",
      "\\.new Probe",
      "instanceof Line found",
      "thing\\d+ instanceof",
      "t\\d+ -> \\{",
      "t\\d+ -> data\\d+\\[.] = ",
      "Math::",
      "::(measure|energy|step)",
      "\\.andThen\\(",
      "\\.compose\\(",
      "damping\\(",
      "(Cell|List)<DoubleUnaryOperator>",
      "Double box",
      "Double\\.valueOf",
      "List<Double>",
      "List<(Vec|Body)>",
      "Map<Integer, ",
      "Optional<",
      "\\.merge\\(",
      "\\.forEach\\(",
      "Arrays\\.stream",
      "\\.mapToDouble\\(",
      "\\.reduce\\(",
      "\\.sum\\(\\)",
      "static double global",
      "(?m)^ +global\\d+_ = ",
      "catch \\(Escape caught",
      "catch \\(Escape \\| ",
      "finally",
      "try \\(Damper",
      "throw new Escape",
      "checked\\(",
      "\\[-1 \\+ ");

  private static final List<String> CLASS_FEATURES = List.of(
      "private record Vec",
      "  record Vec",
      "Vec { ",
      "Segment { ",
      "private static class Body",
      "private double position",
      "super.step(",
      "private interface Curve");

  @Test
  void aSeedAlwaysGivesTheSameProgram() {
    assertEquals(Program.generate(7), Program.generate(7));
    assertNotEquals(Program.generate(7).parameters(), Program.generate(8).parameters());
  }

  @Test
  void theFirstSeedsCoverTheLanguage() {
    String all = firstSources().collect(Collectors.joining()).replaceAll("\\bi\\d+", "#");
    assertEquals(
        List.of(), FEATURES.stream().filter(feature -> !all.contains(feature)).toList());
  }

  @Test
  void theFirstSeedsCoverObjects() {
    String code = firstSources()
        .map(source -> source
            .split("(?m)^  (private )?(static )?(final )?(record|class|interface|enum) ", 2)[0])
        .collect(Collectors.joining());
    assertEquals(
        List.of(),
        OBJECT_FEATURES.stream()
            .filter(feature -> !Pattern.compile(feature).matcher(code).find())
            .toList());
    String all = firstSources().collect(Collectors.joining());
    assertEquals(
        List.of(),
        CLASS_FEATURES.stream().filter(feature -> !all.contains(feature)).toList());
  }

  @Test
  void aFairShareOfProgramsHasOnlyNumbersAndArrays() {
    long numeric =
        LongStream.range(0, 300).filter(seed -> new Grammar(seed).isNumeric()).count();
    assertTrue(numeric >= 75 && numeric <= 150, numeric + " of 300");
  }

  @Test
  void programsCompileEndAndAreSmooth() {
    Campaign campaign = new Campaign(List.of(Mode.ORIGINALS_ONLY));
    campaign.run(
        LongStream.range(0, 100).mapToObj(Program::generate).toList(),
        failure -> System.out.println(failure.report()));
    assertTrue(campaign.passed(), campaign::summary);
  }

  @Test
  void aBatchBlamesOnlyTheProgramsAtFault() {
    List<Program> programs = List.of(
        Program.generate(1),
        startingWith(10, "int wrong = true;"),
        Program.generate(11),
        startingWith(100, "Objects.checkIndex(1, 0);"));
    Batch batch = Batch.run(programs, Mode.ORIGINALS_ONLY);
    assertEquals(
        List.of(10L, 100L),
        batch.failures().stream().map(failure -> failure.program().seed()).toList());
    assertEquals(6, batch.slopes().size());
  }

  @Test
  void shrinkingKeepsWhatFailsAndDropsTheRest() {
    Program program = startingWith(2, "int culprit = 0;");
    Function<Program, Optional<Failure>> test = candidate -> Optional.of(new Failure(
        candidate,
        Mode.OPTIMISED,
        candidate.source().contains("culprit") ? "found" : "another",
        ""));
    String shrunk =
        new Shrinker(test).smallest(test.apply(program).orElseThrow()).program().source();
    assertTrue(shrunk.contains("culprit"), shrunk);
    assertTrue(shrunk.lines().count() < program.source().lines().count() - 5, shrunk);
  }

  private static Stream<String> firstSources() {
    return LongStream.range(0, SEEDS).mapToObj(seed -> Program.generate(seed).source());
  }

  private static Program startingWith(long seed, String statement) {
    Program program = Program.generate(seed);
    return program.withSource(
        program.source().replaceFirst("@Differentiable.*\n", "$0" + statement + "\n"));
  }
}
