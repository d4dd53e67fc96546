package dev.fluxion;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On the variable of a {@code for} loop, promises that the loop ends where one more iteration would
 * change nothing. Its derivative is then that of the solution, however the loop got there.
 *
 * <pre>
 * double root = guess;
 * for (&#64;FixedPoint int k = 0; k &lt; 100 &amp;&amp; Math.abs(root * root - x) &gt; 1e-14; k++) {
 *   root = 0.5 * (root + x / root);
 * }
 * </pre>
 *
 * <p>Generated code runs the body again at the solution, without its effects, and iterates the
 * derivative until that converges too. If it does not, the call throws {@code ConvergenceException}.
 * The tape does not grow with the number of iterations.
 */
@Documented
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.LOCAL_VARIABLE)
public @interface FixedPoint {}
