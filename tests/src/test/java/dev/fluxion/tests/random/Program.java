package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Precision;
import dev.fluxion.tests.harness.Source;
import java.util.List;
import java.util.Random;

/** A generated class with a differentiable method {@code f}. The seed decides it and the points it is checked at. */
record Program(long seed, String source, Sizes sizes, List<Parameter> parameters) {
  static Program generate(long seed) {
    Grammar grammar = new Grammar(seed);
    EntryMethod entry = new EntryMethod(grammar);
    String methods = lines(entry.source(), grammar.helpers.source());
    String statics = lines(grammar.statics.usedBy(methods), grammar.staticObjects.usedBy(methods));
    String members = lines(statics, methods, grammar.classes.usedBy(statics + methods));
    // What these warn of is meant; the generated classes get no such excuse.
    String source = lines(
        "import dev.fluxion.*;",
        "import java.util.*; import java.util.function.*; import java.util.stream.*;",
        "@SuppressWarnings({\"fallthrough\", \"lossy-conversions\", \"divzero\", \"serial\", \"try\"})",
        block("class " + className(seed), members));
    return new Program(seed, Layout.indented(source), grammar.sizes, entry.parameters());
  }

  String className() {
    return className(seed);
  }

  private static String className(long seed) {
    return "Program" + Long.toUnsignedString(seed);
  }

  /** Whether a file is this program's or was generated from it. */
  boolean owns(String file) {
    return file.matches(className() + "(\\D.*)?\\.java");
  }

  Program withSource(String changed) {
    return new Program(seed, changed, sizes, parameters);
  }

  Source file() {
    return new Source(className() + ".java", source);
  }

  boolean isParallel() {
    return source.contains("@Parallel");
  }

  /** The library's sums are compensated, so the derivatives' may round differently. */
  boolean sumsStreams() {
    return source.contains(".sum()") || source.contains(".average()");
  }

  Original original(Compilation compilation) {
    return new Original(
        compilation,
        className(),
        "f",
        source.contains("float") ? Precision.FLOAT : Precision.DOUBLE);
  }

  List<Argument> drawPoint(Random random) {
    return parameters.stream().map(parameter -> parameter.draw(sizes, random)).toList();
  }
}
