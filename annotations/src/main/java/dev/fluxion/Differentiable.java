package dev.fluxion;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Generates the derivatives of a method at compile time.
 *
 * <pre>
 * final class Model {
 *   &#64;Differentiable
 *   static double loss(double[] w, double bias, &#64;Constant double[] x) { ... }
 * }
 *
 * var g = ModelGrad.loss(w, bias, x);            // g.value(), g.dW(), g.dBias()
 * var t = ModelJvp.loss(w, dW, bias, dBias, x);  // t.value(), t.tangent()
 * </pre>
 *
 * <p>Class {@code Model} gets {@code ModelGrad} (reverse mode) and {@code ModelJvp} (forward mode)
 * in its own package; {@code Outer.Inner} gets {@code Outer_InnerGrad} and {@code Outer_InnerJvp}.
 * The method itself stays ordinary Java, and the methods that it calls need no annotation.
 *
 * <p>Derivatives are taken with respect to the <em>active</em> parameters. Unless {@link #wrt} says
 * otherwise, these are the ones that are not marked {@link Constant} and are of type {@code
 * double}, {@code float} or {@code Tensor}, records that hold these, or arrays of any of them. Other
 * objects are active only where {@code wrt} names them. So is an instance method's receiver, which
 * the generated methods take first and call {@code self}.
 *
 * <p>The derivative of a record is of the same type if its canonical constructor is implicit. That
 * of any other record or class is of a generated type, with an accessor for each field.
 *
 * <p>Code that no derivative flows through may be any Java at all. Where one does flow through code
 * that cannot be differentiated, compilation fails with an error at that expression.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Differentiable {
  /**
   * Names exactly the inputs to differentiate with respect to, as in {@code wrt = {"w", "this"}}.
   *
   * @return the names of the active inputs, or none to choose them by their types
   */
  String[] wrt() default {};

  /**
   * With 2, a method whose result is a {@code double}, a {@code float} or a tensor of one element
   * also gets {@code fHvp} and {@code fHessian}.
   *
   * @return the highest order of derivative to generate: 1 or 2
   */
  int order() default 1;
}
