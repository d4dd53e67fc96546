package dev.fluxion.tests.peers;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.hipparchus.analysis.differentiation.Gradient;
import org.hipparchus.util.MathArrays;

/**
 * One of the samples' functions, at one point. An implementation is a record whose components are
 * the arguments, and {@code peers.py} has a function with parameters of the same names.
 */
interface Objective {
  /** The name of that function. */
  String name();

  /** The arguments to differentiate by, which come first. Each is a vector or a matrix. */
  List<Object> inputs();

  /** Runs the plain method. */
  double value();

  /** Fluxion's derivative by each of the inputs. */
  List<Object> gradient();

  /** The same function in Hipparchus's numbers, given the rows of the inputs. */
  Gradient overloaded(Gradient[][] rows);

  /** The vectors among {@code arrays}, and the rows of the matrices, not copied. */
  static double[][] rows(List<Object> arrays) {
    return arrays.stream()
        .flatMap(array -> array instanceof double[][] matrix
            ? Arrays.stream(matrix)
            : Stream.of((double[]) array))
        .toArray(double[][]::new);
  }

  static double[] flatten(List<Object> arrays) {
    return Arrays.stream(rows(arrays)).flatMapToDouble(DoubleStream::of).toArray();
  }

  default int inputCount() {
    return Arrays.stream(rows(inputs())).mapToInt(row -> row.length).sum();
  }

  /** Times are comparable only if a peer has computed the gradient that Fluxion does. */
  default void requireGradient(String peer, double[] theirs, double tolerance) {
    double[] own = flatten(gradient());
    double error =
        MathArrays.distanceInf(own, theirs) / MathArrays.distanceInf(own, new double[own.length]);
    if (!(error <= tolerance) || Arrays.stream(theirs).anyMatch(Double::isNaN)) {
      throw new IllegalStateException(
          "The gradient by " + peer + " differs from Fluxion's by " + error + " of its size");
    }
  }
}
