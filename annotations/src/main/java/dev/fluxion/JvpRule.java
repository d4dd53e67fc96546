package dev.fluxion;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method as the tangent of another method, its <em>target</em>. The rule replaces
 * the derivative of the target's body, and serves both forward and reverse mode.
 *
 * <pre>
 * &#64;JvpRule(of = Special.class, name = "bessel")
 * static double besselTangent(int order, double x, double dX) {
 *   return (Special.bessel(order - 1, x) - Special.bessel(order + 1, x)) / 2 * dX;
 * }
 * </pre>
 *
 * <p>The rule takes the target's parameters, after the receiver if there is one. Each {@code
 * double}, {@code float}, array of these or record of numbers is followed by its tangent, of the
 * same type, unless it is marked {@link Constant}. Passing a value that has a derivative to any
 * other parameter is a compile error.
 *
 * <p>The rule returns the tangent of the result, and must be linear in the tangents. If the target
 * is {@code void}, the rule gets each array that has a tangent as it was before the call, and
 * updates the tangent in place. Only a {@code void} target may write such an array.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface JvpRule {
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
