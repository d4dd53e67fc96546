package dev.fluxion.tests.formula;

import dev.fluxion.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A formula over tensors {@code x} and {@code w}, indices {@code n}, and the numbers {@code six} and {@code two}.
 *
 * @param kernels how many kernels of each kind its gradient has
 * @param x the shape to check it at
 * @param call the arguments of {@code Tensor.compute}
 */
record Example(String name, String kernels, String x, String w, String call) {
  private static final int[] N = {6, 2, 6};

  static final List<Example> ALL = List.of(
      new Example("product", "3 product", "13 6", "6 5", """
          13, 5, (i, j) -> Reduce.sum(x.size(1), k -> x.get(i, k) * w.get(k, j))"""),
      new Example("turned", "3 product", "6 13", "5 6", """
          13, 5, (i, j) -> {
            double s = 0;
            for (int k = 0; k < 6; k++) s += w.get(j, k) * x.get(k, i);
            return s;
          }"""),
      new Example("batched", "3 product", "3 4 6", "6 5", """
          3, 4, 5, (b, i, j) -> Reduce.sum(6, k -> x.get(b, i, k) * w.get(k, j))"""),
      new Example("sliced", "3 product", "13 9", "8 5", """
          12, 4, (i, j) -> Reduce.sum(six, k -> x.get(i + 1, k + 2) * w.get(k, j))"""),
      new Example("gram", "2 product", "13 6", "1", """
          13, 13, (i, j) -> Reduce.sum(6, k -> x.get(i, k) * x.get(j, k))"""),
      new Example("twice", "3 product", "4 3 6", "6 3 5", """
          4, 5, (i, j) -> Reduce.sum(3, l -> Reduce.sum(6, k -> x.get(i, l, k) * w.get(k, l, j)))"""),
      new Example("layer", "2 gather 1 loops 3 product", "13 6", "7 5", """
          13, 5, (i, j) -> {
            double s = w.get(6, j);
            for (int k = 0; k < 6; k++) s -= 0.5 * x.get(i, k) * w.get(k, j) / six;
            return Math.tanh(s);
          }"""),
      new Example("mapped", "1 gather 1 loops 3 product", "13 6", "6 5", """
          13, 5, (i, j) -> Reduce.sum(6, k -> Math.sin(x.get(i, k)) * w.get(k, j))"""),
      new Example("convolved", "3 gather 2 loops", "2 15", "4 2 3", """
          4, 7, (o, i) -> Math.tanh(Reduce.sum(2, c -> Reduce.sum(3, u -> {
            int at = i * two + u - 1;
            return at < 0 ? 0 : x.get(c, at) * w.get(o, c, u);
          })))"""),
      new Example("banded", "1 gather 1 loops", "16", "1", """
          14, i -> {
            double s = 0;
            for (int k = i + 2; k >= i; k -= 2) s += x.get(k) * x.get(k);
            return s;
          }"""),
      new Example("diagonal", "2 gather 1 loops", "5 5", "5", "5, i -> x.get(i, i) * w.get(4 - i)"),
      new Example("pairwise", "1 loops 1 scatter", "70 3", "70 2", """
          70, 2, (i, c) -> Reduce.sum(70, j -> w.get(j, c) * Math.exp(
              -Reduce.sum(x.size(1), k -> (x.get(i, k) - x.get(j, k)) * (x.get(i, k) - x.get(j, k)))))"""),
      new Example("crossed", "2 gather 1 loops", "14", "14", """
          x.size(0), i -> x.get(i) * w.get(i)"""),
      new Example("renamed", "2 gather 1 loops", "14", "14", """
          x.size(0), at -> { double a = x.get(at), b = w.get(at); return a * b; }"""),
      new Example("indexed", "1 gather 1 loops 1 scatter", "7 4", "4", """
          3, 4, (i, j) -> x.get(n[i], j) * w.get(j)"""),
      new Example(
          "triangular",
          "1 loops 1 scatter",
          "14",
          "1",
          "14, i -> Reduce.sum(i + 1, k -> x.get(k))"),
      new Example("total", "1 loops 1 scatter", "40000", "1", """
          2, i -> Math.log(Reduce.sum(x.size(0), k -> Math.exp(x.get(k) * (i + w.get(0)))))"""),
      new Example(
          "multiplied",
          "1 loops 1 scatter",
          "2 3",
          "1",
          "2, i -> Reduce.product(3, k -> x.get(i, k))"),
      new Example(
          "greatest", "1 loops 1 scatter", "2 3", "1", "2, i -> Reduce.max(3, k -> x.get(i, k))"),
      new Example(
          "masked", "2 gather 1 loops", "0", "0", "x.size(0), i -> w.get(i) * Math.sqrt(x.get(i))"),
      new Example(
          "optional", "2 gather 1 loops", "3", "3", "3, i -> six > i ? x.get(i) : w.get(i)"),
      new Example("scratch", "1 loops 1 scatter", "14 3", "1", """
          14, i -> {
            double[] row = new double[x.size(1)];
            for (int k = 0; k < row.length; k++) row[k] = x.get(i, k) * w.get(0);
            java.util.Arrays.sort(row);
            return row[0] * row[1];
          }"""),
      new Example("selected", "2 gather 1 loops", "70", "70", """
          70, i -> x.get(i) > 0 ? huber(x.get(i) - w.get(i)) : Math.exp(w.get(i))"""),
      new Example("iterated", "1 loops 1 scatter", "14", "14", """
          14, i -> {
            double a = 2 + x.get(i) * w.get(i), root = a;
            while (Math.abs(root * root - a) > 1e-14) root = (root + a / root) / 2;
            return root;
          }"""),
      new Example("powered", "1 loops 1 scatter", "14", "14", """
          14, i -> {
            Complex z = new Complex(x.get(i), w.get(i)), power = z;
            for (int k = 0; k < i % 4; k++) power = power.times(z);
            return power.re() - power.im();
          }"""),
      new Example("coupled", "1 loops 1 scatter", "13 15", "15", """
          13, i -> {
            double most = -9, total = 0, weighted = 0;
            for (int k = 0; k < x.size(1); k++) {
              double next = Math.max(most, x.get(i, k));
              double old = Math.exp(most - next), share = Math.exp(x.get(i, k) - next);
              total = total * old + share;
              weighted = weighted * old + share * w.get(k);
              most = next;
            }
            return weighted / total;
          }"""),
      new Example("searched", "1 loops 1 scatter", "14", "9", """
          14, i -> {
            for (int k = 0; k < w.size(0); k++) {
              if (w.get(k) < x.get(i)) continue;
              return x.get(i) * w.get(k);
            }
            return 0;
          }"""),
      new Example("normalised", "1 loops 1 scatter", "70", "70", """
          70, i -> x.get(i) / Reduce.sum(w.size(0), k -> Math.exp(w.get(k)))"""),
      new Example("padded", "1 gather 1 loops", "2 15", "1", """
          2, 3, 8, (p, v, j) -> {
            int at = j * two + v - 1;
            return at < 0 || at >= x.size(1) ? 0 : x.get(p, at);
          }"""),
      new Example("pooled", "1 gather 1 loops", "7 14", "1", """
          3, 6, (i, j) -> Reduce.sum(3, u -> Reduce.sum(two, v -> x.get(2 * i + u, 12 - 2 * j + v))) / 6"""),
      new Example("maximised", "1 loops 1 scatter", "7 14", "1", """
          3, 6, (i, j) -> Reduce.max(3, u -> Reduce.max(2, v -> x.get(2 * i + u, 2 * j + v)))"""),
      new Example("stopped", "1 gather 1 loops", "14", "14", """
          14, i -> x.get(i) * Math.floor(dev.fluxion.runtime.Gradients.stop(w.get(i)))"""),
      new Example("rectified", "2 gather 1 loops", "14", "14", """
          x.size(0), i -> x.get(i) + w.get(i) <= 0 ? 0 : x.get(i) * w.get(i)"""),
      new Example("cancelled", "2 gather 1 loops", "14", "14", """
          x.size(0), i -> x.get(i) * w.get(i) > 0 ? x.get(i) * w.get(i) / w.get(i) : -1"""),
      new Example("outer", "2 gather 1 loops", "13", "14", """
          13, 2, 14, (i, copy, j) -> x.get(i) * w.get(j)"""),
      new Example("repeated", "2 gather 1 loops", "70", "70", """
          3, two, (i, j) -> Reduce.sum(x.size(0), k -> x.get(k) * Math.sin(w.get(k)))"""),
      new Example("leading", "1 gather 1 loops", "1", "9", """
          9, i -> i < two ? Reduce.sum(six, k -> w.get(k)) : 0"""));

  /** Each method's statements by its name. */
  static Map<String, String> bodies() {
    return ALL.stream()
        .collect(Collectors.toMap(
            Example::name,
            each -> "int six = n[0], two = n[1];\nreturn Tensor.compute(" + each.call + ");"));
  }

  static int[] indices() {
    return N.clone();
  }

  static Tensor tensor(String shape) {
    int[] extents = Stream.of(shape.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    return Formulas.random(new Random(shape.hashCode()), extents);
  }

  void check(Formulas formulas) {
    Random random = new Random(1);
    formulas.check(
        name,
        Formulas.random(random, tensor(x).shape()),
        Formulas.random(random, tensor(w).shape()),
        N,
        random);
  }
}
