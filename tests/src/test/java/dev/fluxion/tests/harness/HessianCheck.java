package dev.fluxion.tests.harness;

import java.util.Arrays;

/** Compares the Hessian of a method {@code f(double[] w, double x)} with differences of its gradient. */
public final class HessianCheck {
  private HessianCheck() {}

  public static void run(
      Compilation compilation, String className, Precision precision, double[] w, double x) {
    String grad = className + "Grad";
    double[] point = append(w, x);
    Result second = compilation.call(grad, "fHessian", w.clone(), x);
    compare(
        "gradient",
        gradient(compilation, grad, point),
        second.vector("gradient"),
        precision.rounding);
    double[][] hessian = second.matrix("hessian");
    for (int i = 0; i < point.length; i++) {
      int moved = i;
      double[] slope = FiniteDifferences.slope(
          offset -> {
            double[] near = point.clone();
            near[moved] += offset;
            return gradient(compilation, grad, near);
          },
          precision.step);
      compare("row " + i, slope, hessian[i], precision.differences);
    }
  }

  private static double[] gradient(Compilation compilation, String grad, double[] point) {
    int last = point.length - 1;
    Result first = compilation.call(grad, "f", Arrays.copyOf(point, last), point[last]);
    return append(first.vector("dW"), first.number("dX"));
  }

  private static double[] append(double[] numbers, double last) {
    double[] all = Arrays.copyOf(numbers, numbers.length + 1);
    all[numbers.length] = last;
    return all;
  }

  private static void compare(String what, double[] expected, double[] actual, double tolerance) {
    if (!Precision.close(expected, actual, tolerance)) {
      throw new Mismatch(what, Arrays.toString(actual) + ", not " + Arrays.toString(expected));
    }
  }
}
