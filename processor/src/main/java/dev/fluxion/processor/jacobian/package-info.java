/** Jacobians: linearised programs that carry several directions at once, or find a pattern. */
package dev.fluxion.processor.jacobian;
