package dev.fluxion;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Trades time for memory in reverse mode: what it marks is computed again rather than recorded.
 *
 * <p>On the variable of a {@code for} loop, the tape holds one iteration at a time. A few states of
 * the loop are kept, and the backward sweep runs on from those to each iteration that it needs.
 *
 * <pre>
 * for (&#64;Checkpoint(snapshots = 20) int t = 0; t &lt; steps; t++) {
 *   advance(state, parameters);
 * }
 * </pre>
 *
 * <p>On a method, a call keeps only what it starts from, and runs once more when the backward sweep
 * gets to it.
 *
 * <p>Results are the same as without it, and effects such as random draws and logging happen once.
 */
@Documented
@Retention(RetentionPolicy.SOURCE)
@Target({ElementType.LOCAL_VARIABLE, ElementType.METHOD})
public @interface Checkpoint {
  /**
   * The most states that a loop keeps. Fewer mean more recomputation. The default, 0, stands for twice
   * the binary logarithm of the loop's length.
   */
  int snapshots() default 0;
}
