package dev.fluxion.tests.api;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Methods that take and give records. */
@SuppressWarnings("ArrayRecordComponent") // Users have such records.
final class Records {
  private Records() {}

  record Vec(double x, double y) {
    static final Vec ZERO = new Vec(0, 0);

    @Differentiable(wrt = {"this", "other"})
    double dot(Vec other) {
      return x * other.x + y * other.y;
    }
  }

  record Particle(Vec position, Vec velocity, double mass) {}

  record Mixed(
      float gain,
      int count,
      boolean on,
      byte flags,
      String label,
      @Constant double fixed,
      Double boxed) {}

  record Dense(double[][] weights, double[] bias) {}

  record Pair<A, B>(A first, B second) {}

  record Positive(double value, int tag) {
    Positive {
      if (value <= 0) {
        throw new IllegalArgumentException("not positive");
      }
    }
  }

  record Scaled(Positive scale, Vec direction) {}

  record Negated(double value) {
    @Override
    public double value() {
      return -value;
    }
  }

  record Chain(double value, @Nullable Chain rest) {}

  sealed interface Term permits Leaf, Product, Nothing {}

  record Leaf(double value) implements Term {}

  record Product(Term left, Term right) implements Term {}

  record Nothing() implements Term {}

  private record Secret(double a, double[] b) {}

  static final class Dial {
    double setting = 3;
  }

  record Panel(double gain, Dial dial) {}

  @Differentiable
  static double area(Vec v, double scale) {
    return scale * v.x() * v.y();
  }

  @Differentiable
  static double area(Particle p) {
    return area(p.position(), p.mass());
  }

  @Differentiable
  static double energy(Particle p) {
    return p.mass() * (p.position().x() + 2 * p.velocity().x());
  }

  @Differentiable
  static double mixed(Mixed m) {
    return m.gain() * m.count() * m.fixed() * m.boxed();
  }

  @Differentiable
  static double dense(Dense layer, @Constant double[] x) {
    double sum = 0;
    for (int i = 0; i < layer.bias().length; i++) {
      sum += (i + 1) * layer.bias()[i];
      for (int j = 0; j < x.length; j++) {
        sum += layer.weights()[i][j] * x[j];
      }
    }
    return sum;
  }

  @Differentiable
  static double squareBias(Dense layer) {
    layer.bias()[0] *= layer.bias()[0];
    return layer.bias()[0] * layer.weights()[0][0];
  }

  @Differentiable
  static double generic(Pair<Double, Pair<double[], Vec>> p) {
    return p.first() * p.second().first()[0] * p.second().second().y();
  }

  @Differentiable
  static <T extends Vec> double bounded(T v, Pair<? extends Vec, String> p) {
    return v.x() * p.first().y();
  }

  @Differentiable
  static double validated(Scaled s) {
    return -s.scale().value() * s.direction().x();
  }

  @Differentiable
  static double negated(Negated n) {
    return 2 * n.value();
  }

  @Differentiable
  static double squares(@Nullable Chain chain) {
    double sum = 0;
    for (Chain link = chain; link != null; link = link.rest()) {
      sum += link.value() * link.value();
    }
    return sum;
  }

  @Differentiable(wrt = "term")
  static double evaluate(Term term) {
    if (term instanceof Product product) {
      return evaluate(product.left()) * evaluate(product.right());
    }
    return term instanceof Leaf leaf ? leaf.value() : 1;
  }

  @Differentiable
  @SuppressWarnings("UnusedMethod") // Its derivatives are used.
  private static Secret hidden(Secret s) {
    return new Secret(s.a() * s.b()[0], s.b());
  }

  static Record secret(double a, double b) {
    return new Secret(a, new double[] {b});
  }

  static double[] reveal(Record secret) {
    return new double[] {((Secret) secret).a(), ((Secret) secret).b()[0]};
  }

  @Differentiable
  static double panel(Panel p) {
    return p.gain() * p.dial().setting;
  }

  @Differentiable(wrt = "p")
  static double wholePanel(Panel p) {
    return panel(p);
  }

  @Differentiable
  static double sumOfAreas(Vec... vs) {
    double sum = 0;
    for (Vec v : vs) {
      sum += v.x() * v.y();
    }
    return sum;
  }

  @Differentiable
  static double corner(Vec[][] grid) {
    return grid[1][0].x() * grid[0][0].y();
  }

  @Differentiable
  static void shear(Vec[] vs, double k) {
    Vec first = vs[0];
    vs[0] = new Vec(vs[1].x() + k * vs[1].y(), vs[1].y());
    vs[1] = first;
  }

  @Differentiable
  static Vec rotate(Vec v, double k) {
    return new Vec(-k * v.y(), k * v.x());
  }

  @Differentiable
  static Particle launch(Vec from, double mass) {
    return new Particle(from, mass > 0 ? Vec.ZERO : from, mass * from.x());
  }

  @Differentiable
  static Vec[] fan(double k, int n) {
    Vec[] vs = new Vec[n];
    for (int i = 0; i < n; i++) {
      vs[i] = new Vec(i * k, k * k);
    }
    return vs;
  }

  @Differentiable
  static @Nullable Vec ifPositive(double k) {
    return k > 0 ? new Vec(k, 2 * k) : null;
  }

  @Differentiable
  static Positive positive(double k) {
    return new Positive(k * k, 7);
  }

  @Differentiable
  static Term square(double k) {
    Term leaf = new Leaf(3 * k);
    return new Product(leaf, leaf);
  }

  @Differentiable
  static Double boxed(double k) {
    return k * k;
  }

  record Weighted(double value, @Constant double weight) {}

  @Differentiable
  static Weighted reweigh(Weighted w) {
    return w.value() > 0 ? new Weighted(w.weight(), 3 * w.value()) : w;
  }

  @Differentiable
  static List<Weighted> reweighed(Weighted w) {
    return List.of(reweigh(w));
  }

  @Differentiable
  static Dense inPlace(Dense layer) {
    layer.bias()[0] *= layer.bias()[0];
    return layer;
  }

  @Differentiable
  static List<double[]> withScratch(double[] x) {
    double[] scratch = new double[1];
    List<double[]> both = new ArrayList<>();
    both.add(scratch);
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      scratch[0] = Math.exp(x[i]);
      sum += scratch[0] * scratch[0];
    }
    both.add(new double[] {sum});
    return both;
  }

  @Differentiable
  static OptionalDouble doubled(Pair<OptionalDouble, Float> p) {
    return p.first().isPresent()
        ? OptionalDouble.of(p.first().getAsDouble() * p.second())
        : OptionalDouble.empty();
  }
}
