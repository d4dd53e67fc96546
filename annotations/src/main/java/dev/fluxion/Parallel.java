package dev.fluxion;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On the variable of a {@code for} loop, promises that the loop's iterations are independent, apart
 * from sum, product, min and max reductions.
 *
 * <pre>
 * double total = 0;
 * for (&#64;Parallel int i = 0; i &lt; points.length; i++) {
 *   total += cost(w, points[i]);
 * }
 * </pre>
 *
 * <p>Generated code may run the iterations on several threads and SIMD lanes, so allocate scratch
 * arrays inside the loop. A reduction may then round differently from the original's, but with a
 * fixed number of threads it is the same from run to run. A dependence between iterations that the
 * processor can see is a compile error.
 *
 * <p>In the original method the loop remains a plain, serial one.
 */
@Documented
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.LOCAL_VARIABLE)
public @interface Parallel {}
