/**
 * Runs the iterations of a parallel loop side by side, in strips. A value that differs between them
 * becomes an array with a lane for each, and what computes it becomes a short loop over the lanes.
 */
package dev.fluxion.processor.simd;
