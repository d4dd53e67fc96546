package dev.fluxion.tests.api;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Methods whose inputs are hierarchies and networks of objects. */
final class Models {
  private Models() {}

  abstract static class Curve {
    private final double level;

    Curve(double level) {
      this.level = level;
    }

    @Differentiable(wrt = {"this", "time"})
    double rate(double time) {
      return level;
    }

    final double level() {
      return level;
    }
  }

  static final class Flat extends Curve {
    Flat(double level) {
      super(level);
    }
  }

  static final class Sloped extends Curve {
    double slope;

    Sloped(double level, double slope) {
      super(level);
      this.slope = slope;
    }

    @Override
    double rate(double time) {
      return super.rate(time) + slope * time;
    }
  }

  interface Activation {
    double apply(double x);
  }

  enum Fixed implements Activation {
    SQUARE;

    @Override
    public double apply(double x) {
      return x * x;
    }
  }

  record Leaky(double alpha) implements Activation {
    @Override
    public double apply(double x) {
      return alpha * x;
    }
  }

  static final class Layer {
    final double[] weights;
    Activation activation;
    double[] lastInput = {};

    Layer(double[] weights, Activation activation) {
      this.weights = weights;
      this.activation = activation;
    }

    double forward(double[] x) {
      lastInput = x;
      return activation.apply(weights[0] * x[0]);
    }
  }

  static final class Network {
    final List<Layer> layers = new ArrayList<>();
    Records.Vec offset = Records.Vec.ZERO;
    final String name = "network";
  }

  static class Cell<T> {
    T content;
    double weight;

    Cell(T content, double weight) {
      this.content = content;
      this.weight = weight;
    }

    @Differentiable(wrt = {"this", "x"})
    <U> double weigh(double x, U unused) {
      return weight * x;
    }
  }

  static final class Spring {
    double stiffness = 3;
    final End end = new End();

    final class End {
      double stretch = 5;

      double force() {
        return stiffness * stretch;
      }
    }
  }

  @Differentiable(wrt = "curve")
  static double growth(Curve curve, double time) {
    return curve.rate(time) * time;
  }

  @Differentiable(wrt = "curve")
  static double level(Curve curve) {
    return 2 * curve.level();
  }

  @Differentiable(wrt = "network")
  static double output(Network network, double[] x) {
    double sum = network.offset.y();
    for (Layer layer : network.layers) {
      sum += layer.forward(x);
    }
    return sum;
  }

  @Differentiable(wrt = {"activation", "x"})
  static double activate(Activation activation, double x) {
    return activation.apply(x);
  }

  @Differentiable(wrt = "cell")
  static double content(Cell<double[]> cell) {
    return cell.weight * cell.content[0];
  }

  @Differentiable(wrt = "spring")
  static double force(Spring spring) {
    return spring.end.force();
  }

  @Differentiable(wrt = "xs")
  static double squares(List<Double> xs) {
    double sum = 0;
    for (double x : xs) {
      sum += x * x;
    }
    return sum;
  }

  @Differentiable(wrt = {"points", "scale"})
  static double lookUp(Map<String, Records.Vec> points, Optional<Double> scale) {
    return Objects.requireNonNull(points.get("a")).x() * scale.orElse(1.0);
  }

  @Differentiable(wrt = "points")
  static double withOrigin(List<Records.Vec> points) {
    List<Records.Vec> all = new ArrayList<>(points);
    all.add(Records.Vec.ZERO);
    double sum = 0;
    for (Records.Vec point : all) {
      sum += point.x();
    }
    return sum;
  }

  @Differentiable(wrt = {"a", "b"})
  static double listed(Records.Vec a, Records.Vec b) {
    List<Records.Vec> both = List.of(a, b);
    return both.get(0).x() + 2 * both.get(1).x();
  }

  @Differentiable(wrt = "xs")
  static void append(List<Double> xs) {
    xs.add(xs.get(0) * xs.get(0));
  }

  @Differentiable
  static Map<String, List<Double>> powers(double x) {
    return Map.of("powers", List.of(x, x * x));
  }

  static final class Workspace {
    final double[] own = {2};

    @Constant
    double[] fixed = {3};

    @Nullable
    Object any;

    @Differentiable(wrt = "this")
    double squareOwn() {
      own[0] *= own[0];
      return own[0] * fixed[0];
    }

    @Differentiable
    double squareArgument(double[] x) {
      x[0] *= x[0];
      return x[0] * first();
    }

    @Differentiable(wrt = "this")
    double throughObject() {
      return own[0] * ((Workspace) Objects.requireNonNull(any)).own[0];
    }

    private double first() {
      return own[0];
    }
  }

  interface Transfer {
    double at(double x);

    @Differentiable(wrt = {"this", "x"})
    default double twice(double x) {
      return at(at(x));
    }
  }

  static class Gain implements Transfer {
    private double factor = 3;

    @Override
    public double at(double x) {
      return factor * x;
    }
  }

  static final class Boost extends Gain {
    private double factor = 5;

    @Override
    public double at(double x) {
      return factor * super.at(x);
    }
  }
}
