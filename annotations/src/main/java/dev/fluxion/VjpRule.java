package dev.fluxion;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method as the adjoint of another method, its <em>target</em>. Fluxion calls the
 * rule as it is written, so it may be any Java. Forward mode uses it too, with one call for each
 * number in the result.
 *
 * <pre>
 * // The target is double[] scale(double[] x, double factor).
 * &#64;VjpRule(of = Vectors.class, name = "scale")
 * static double scaleAdjoint(double[] x, double[] dX, double factor, double[] seed) {
 *   double dFactor = 0;
 *   for (int i = 0; i &lt; x.length; i++) {
 *     dX[i] += factor * seed[i];
 *     dFactor += x[i] * seed[i];
 *   }
 *   return dFactor;
 * }
 * </pre>
 *
 * <p>The rule takes the target's parameters, after the receiver if there is one, and then the seed:
 * the adjoint of the result. Each array of {@code double} or {@code float} is followed by a buffer
 * that the rule adds its adjoint into, unless it is marked {@link Constant}.
 *
 * <p>The rule returns the adjoints of the {@code double} and {@code float} parameters that are not
 * {@link Constant}: nothing if there are none, the number if there is one, and otherwise a {@code
 * double[]} of them in order.
 *
 * <p>A {@code void} target has no seed. Its rule gets each array that has a buffer as it was before
 * the call. The buffer holds the adjoint of the final contents, and the rule leaves in it the
 * adjoint of the initial contents. Only a {@code void} target may write such an array.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface VjpRule {
  /**
   * The class that declares the target. It may be the JDK's or a library's.
   *
   * @return the class
   */
  Class<?> of();

  /**
   * The target's name. The rule's parameters choose among overloads.
   *
   * @return the name
   */
  String name();
}
