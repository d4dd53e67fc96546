package dev.fluxion.tests.formula;

import dev.fluxion.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** A random reduction of terms that read two tensors at affine indices, some of them behind padding tests. */
final class RandomFormula {
  private static final List<String> TERMS = List.of(
      "%s * %s",
      "%s * %s",
      "Math.sin(%s) * %s",
      "%s * %s * 0.5 + %s",
      "Math.tanh(%s - %s) * %s",
      "%s * %s / (2 + %s)",
      "-%s * Math.exp(%s)",
      "(v0 %% 2 == 0 ? %s : %s * %s)",
      "%s - %s");

  /** Ways to run a variable V from 0 to below N over a term T, with a total S. */
  private static final List<String> REDUCTIONS = List.of(
      "Reduce.sum(N, V -> T)",
      "Reduce.sum(N, V -> T)",
      "Reduce.sum(N, V -> T)",
      "Reduce.sum(N, V -> T)",
      "Reduce.sum(N, V -> V < v0 ? T : 0)",
      "Reduce.sum(N, V -> V > 0 && V + 1 < N ? T : 0)",
      "Reduce.sum(Math.min(N, v0 + 1), V -> T)",
      "Reduce.product(N, V -> 1 + 0.01 * (T))",
      "Math.max(-9, Reduce.max(N, V -> T))",
      block("double S = 0.5; for (int SK = N - 1; SK >= 0; SK--) { int V = SK; S -= T; }"),
      block("double S = 0; for (int SK = 1; SK < N; SK += 2) { int V = SK; S += T; }"),
      block("double S = 0; for (int SK = 0; SK <= N - 1; SK++) { int V = SK; S = (T) + S; }"),
      block("double S = 0; for (int SK = 0; SK < N; SK++) { int V = SK; S = 0.5 * S + (T); }"),
      block("double S = 0; for (int SK = 0; SK < N; SK++) { int V = SK; S = (T) - S; }"),
      block("double S = 0; for (int SK = v0; SK < v0 + N; SK++) { int V = SK - v0; S += T; }"));

  private static final List<String> AROUND =
      List.of("%s", "%s", "Math.sin(%s)", "3 * %s - 1", "v0 < 1 ? 0 : %s", "(%s) / (1 + v0)");
  private static final List<String> FACTORS =
      List.of("1", "1", "1", "1", "-1", "2", "-3", "stride");
  private static final int[] EXTENTS = {0, 1, 2, 2, 3, 3, 3, 4, 5, 13, 14};

  /** The argument holds the extents of the variables, the stride, and then an offset for each index. */
  private static final int MOST_VARIABLES = 5;

  private final Random random;
  private final int axes;
  private final int variables;
  private final int[] ranks;
  private final List<Index> indices = new ArrayList<>();
  private final String body;

  /** The factor of each variable in an index of tensor 0 or 1. */
  private record Index(int tensor, int axis, Map<Integer, String> factors, boolean padded) {}

  /** What to call the method with. */
  record Arguments(Tensor x, Tensor w, List<Integer> n) {
    int[] integers() {
      return n.stream().mapToInt(Integer::intValue).toArray();
    }
  }

  interface Check {
    void run(Formulas formulas, String method, Arguments at);
  }

  private RandomFormula(Random random) {
    this.random = random;
    axes = 1 + random.nextInt(3);
    variables = axes + random.nextInt(3);
    ranks = new int[] {1 + random.nextInt(3), 1 + random.nextInt(2)};
    String element = pick(TERMS).formatted(read(0), read(1), read(random.nextInt(2)));
    for (int v = variables - 1; v >= axes; v--) {
      element = pick(REDUCTIONS)
          .replace("N", "count" + v)
          .replace("V", "v" + v)
          .replace("S", "total" + v)
          .replace("T", element);
    }
    StringBuilder text = new StringBuilder("int stride = n[" + MOST_VARIABLES + "];\n");
    IntStream.range(0, variables)
        .forEach(v -> text.append("int count%d = n[%d];\n".formatted(v, v)));
    IntStream.range(0, indices.size())
        .forEach(i -> text.append("int offset%d = n[%d];\n".formatted(i, MOST_VARIABLES + 1 + i)));
    body = text
        + "return Tensor.compute(%s, (%s) -> %s);"
            .formatted(names("count"), names("v"), pick(AROUND).formatted(element));
  }

  private static String block(String statements) {
    return "(switch (0) { default -> { " + statements + " yield S; } })";
  }

  /** A test for each of some formulas, which are compiled together. It runs a check on several arguments. */
  static Stream<DynamicTest> tests(
      Random random, int count, boolean secondOrder, int runs, Check check) {
    List<RandomFormula> all =
        Stream.generate(() -> new RandomFormula(random)).limit(count).toList();
    Formulas formulas = new Formulas(
        IntStream.range(0, count)
            .boxed()
            .collect(Collectors.toMap(i -> "f" + i, i -> all.get(i).body)),
        true,
        secondOrder);
    return IntStream.range(0, count)
        .mapToObj(i -> DynamicTest.dynamicTest("f" + i, () -> {
          for (int run = 0; run < runs; run++) {
            check.run(formulas, "f" + i, all.get(i).arguments());
          }
        }));
  }

  /** Chooses the extents, and then offsets and shapes that keep the reads without tests in range. */
  private Arguments arguments() {
    List<Integer> n = new ArrayList<>();
    IntStream.range(0, MOST_VARIABLES).forEach(v -> n.add(EXTENTS[random.nextInt(EXTENTS.length)]));
    int stride = random.nextInt(6) - 2;
    n.add(stride);
    int[][] shapes = {new int[ranks[0]], new int[ranks[1]]};
    for (Index index : indices) {
      int low = 0;
      int high = 0;
      for (Map.Entry<Integer, String> term : index.factors().entrySet()) {
        int factor = term.getValue().equals("stride") ? stride : Integer.parseInt(term.getValue());
        int span = factor * Math.max(0, n.get(term.getKey()) - 1);
        low += Math.min(0, span);
        high += Math.max(0, span);
      }
      int margin = index.padded() ? -1 : random.nextInt(3) / 2;
      n.add(margin - low);
      int[] shape = shapes[index.tensor()];
      shape[index.axis()] = Math.max(shape[index.axis()], high - low + 1 + 2 * margin);
    }
    return new Arguments(Formulas.random(random, shapes[0]), Formulas.random(random, shapes[1]), n);
  }

  private String read(int tensor) {
    String name = tensor == 0 ? "x" : "w";
    List<String> texts = new ArrayList<>();
    List<String> tests = new ArrayList<>();
    for (int axis = 0; axis < ranks[tensor]; axis++) {
      Map<Integer, String> factors = new TreeMap<>();
      int terms = pick(List.of(axis == 0 ? 1 : 0, 1, 1, 1, 1, 2, 2, 3));
      for (int term = 0; term < terms; term++) {
        factors.put(random.nextInt(variables), pick(FACTORS));
      }
      StringBuilder text = new StringBuilder("offset" + indices.size());
      factors.forEach((variable, factor) -> text.append(" + " + factor + " * v" + variable));
      boolean padded = random.nextInt(6) == 0;
      indices.add(new Index(tensor, axis, factors, padded));
      texts.add(text.toString());
      if (padded) {
        tests.add("%s >= 0 && %s < %s.size(%d)".formatted(text, text, name, axis));
      }
    }
    String read = name + ".get(" + String.join(", ", texts) + ")";
    return tests.isEmpty() ? read : "(" + String.join(" && ", tests) + " ? " + read + " : 0)";
  }

  private String names(String stem) {
    return IntStream.range(0, axes).mapToObj(axis -> stem + axis).collect(Collectors.joining(", "));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
