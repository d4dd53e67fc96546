package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Value;

/**
 * The lanes that run a region: those of the strip, or those of an outer frame that a mask selects. What a
 * frame computes is stored densely, so lanes that are masked off compute nothing at all.
 *
 * @param position stands for the place of a lane among them
 * @param count how many they are, at least one
 * @param whole whether they are all of the strip's lanes
 */
record Frame(Value position, Value count, boolean whole) {}
