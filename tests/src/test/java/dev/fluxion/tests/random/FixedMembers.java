package dev.fluxion.tests.random;

import java.util.List;

/** The classes and methods that are the same in every program that uses them. */
final class FixedMembers {
  record Member(String name, String source) {}

  static final String PROBE = """
      class Probe implements Curve {
      final double gain;
      Probe(double gain) { this.gain = gain; }
      public double at(double t) { return position = 0.25 * (gain * t + position * next.speed); }
      }""";

  static final List<Member> ALL = List.of(
      new Member("Pair", "record Pair<A, B>(A first, B second) {}"),
      new Member("Cell", """
          static final class Cell<T> {
          T content;
          Cell(T content) { set(content); }
          T get() { return content; }
          void set(T changed) { content = changed; }
          }"""),
      new Member("Curve", """
          interface Curve {
          double at(double t);
          default double twice(double t) { return at(at(t)); }
          }"""),
      new Member("Line", """
          record Line(double level, double slope) implements Curve {
          public double at(double t) { return 0.3 * (level + slope * t); }
          }"""),
      new Member("Blend", """
          record Blend(Curve inner, double weight) implements Curve {
          public double at(double t) { return 0.3 * (weight * inner.at(t) + t); }
          }"""),
      new Member("Flat", """
          static class Flat implements Curve {
          private final double level;
          Flat(double level) { this.level = level; }
          double offset() { return 0.2; }
          public double at(double t) { return 0.5 * (level + offset()); }
          }"""),
      new Member("Wave", """
          static class Wave extends Flat {
          private double phase = 0.1;
          Wave(double level) { super(Math.sin(level)); }
          @Override double offset() { return phase; }
          @Override public double at(double t) { phase = Math.sin(phase + t); return super.at(t); }
          @Override public double twice(double t) { return 0.5 * phase * super.twice(t); }
          }"""),
      new Member("Bend", """
          enum Bend implements Curve {
          SOFT(0.5) { @Override double shape(double t) { return Math.tanh(t); } }, SHARP(0.4) { @Override double shape(double t) { return t * t; } };
          private final double gain;
          Bend(double gain) { this.gain = gain; }
          abstract double shape(double t);
          public double at(double t) { return gain * shape(t); }
          }"""),
      new Member(
          "damping",
          "static DoubleUnaryOperator damping(double k) { return t -> t / (1 + k * k); }"),
      new Member(
          "shifted",
          "static DoubleUnaryOperator shifted(DoubleUnaryOperator g, double by) { return t -> g.applyAsDouble(0.5 * (t + by)); }"),
      new Member("Escape", """
          static final class Escape extends RuntimeException {
          final double payload;
          Escape(double payload) { this.payload = payload; }
          }"""),
      new Member("Damper", """
          record Damper(double[] target, double by) implements AutoCloseable {
          public void close() { target[0] *= 0.5 * by; }
          }"""),
      new Member("checked", """
          static double checked(double t) {
          if (t > 0.61) throw new IllegalStateException("too large: " + t);
          if (t < -0.83) throw new Escape(0.5 * t * t);
          return t * 0.9;
          }"""));

  private FixedMembers() {}
}
