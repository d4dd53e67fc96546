package dev.fluxion;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks data that a {@link Differentiable} method is not differentiated with respect to.
 *
 * <pre>
 * &#64;Differentiable
 * static double loss(double[] w, &#64;Constant double[][] x, &#64;Constant double[] y) { ... }
 * </pre>
 *
 * <p>On a field or a record component, it leaves that part of an object out of the input. The
 * object's derivative has zero or null there.
 *
 * <p>This only chooses the inputs; it never cuts a derivative. A constant array that serves as a
 * workspace carries the derivatives written into it, and a constant parameter of a called method
 * carries those of its argument. To cut a derivative, call {@code
 * dev.fluxion.runtime.Gradients.stop}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PARAMETER, ElementType.FIELD, ElementType.RECORD_COMPONENT})
public @interface Constant {}
