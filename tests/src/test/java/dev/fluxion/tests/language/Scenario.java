package dev.fluxion.tests.language;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Message;
import dev.fluxion.tests.harness.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One small program, alone in its package.
 *
 * <p>In a file of scenarios, each starts with {@code == its name}. The body of {@code double
 * f(double[] w, double x)} follows, and then, after a line {@code --}, any other members of its
 * class {@code Model}. Each further line {@code --} starts another source file, in which {@code
 * PACKAGE} stands for the scenario's package.
 */
record Scenario(String name, int number, List<Source> sources) {
  private static final String MODEL = """
      package PACKAGE;
      import static java.lang.Math.*;
      import dev.fluxion.*;
      import dev.fluxion.runtime.Gradients;
      import dev.fluxion.tensor.*;
      import dev.fluxion.tests.language.CompiledLibrary;
      import java.io.*;
      import java.nio.*;
      import java.util.*;
      import java.util.concurrent.atomic.*;
      import java.util.function.*;
      import java.util.logging.*;
      import java.util.stream.*;
      @java.lang.SuppressWarnings("lossy-conversions")
      public class Model {
      static int effects;
      @Differentiable
      static double f(double[] w, double x) throws Exception {
      %s}
      %s}
      """;

  static List<Scenario> readAll(String resource) {
    List<Scenario> scenarios = new ArrayList<>();
    String[] blocks = read(resource).split("(?m)^== ", -1);
    for (int i = 1; i < blocks.length; i++) {
      scenarios.add(parse(blocks[i], i));
    }
    return scenarios;
  }

  private static Scenario parse(String block, int number) {
    String[] nameAndCode = block.split("\\R", 2);
    String[] parts = nameAndCode[1].split("(?m)^--\\R", -1);
    parts[0] = MODEL.formatted(parts[0], parts.length > 1 ? parts[1] : "");
    List<Source> sources = IntStream.range(0, parts.length)
        .filter(i -> i != 1)
        .mapToObj(i -> parts[i].replace("PACKAGE", "scenario" + number))
        .map(text -> Source.of(text.replace("Model", "Model" + number)))
        .toList();
    return new Scenario(nameAndCode[0], number, sources);
  }

  private static String read(String resource) {
    try (InputStream in = Objects.requireNonNull(Scenario.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The same with one more member of {@code Model}, which moves no line. */
  Scenario with(String member) {
    List<Source> changed = new ArrayList<>(sources);
    String anchor = "static int effects;";
    changed.set(
        0, Source.of(sources.get(0).text().replace(anchor, anchor + member.replace('\n', ' '))));
    return new Scenario(name, number, changed);
  }

  /** The same program, with {@code f} asking for second derivatives. */
  Scenario ofOrderTwo() {
    List<Source> raised = new ArrayList<>(sources);
    raised.set(
        0, Source.of(sources.get(0).text().replaceFirst("@Differentiable", "$0(order = 2)")));
    return new Scenario(name, number, raised);
  }

  String className() {
    return "scenario" + number + ".Model" + number;
  }

  /** The messages about this scenario, which can be told apart because its class is numbered. */
  List<Message> messagesIn(Compilation compilation) {
    return compilation.complaints().stream()
        .filter(message -> message.file().matches("Model" + number + "(Grad|Jvp)?\\.java"))
        .toList();
  }

  /** The number of the line of {@code Model} that holds some text, or 0. */
  int lineWith(String text) {
    List<String> lines = sources.get(0).text().lines().toList();
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).contains(text))
            .findFirst()
            .orElse(-1);
  }
}
