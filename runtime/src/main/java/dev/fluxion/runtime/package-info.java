/**
 * What generated derivatives need at run time.
 *
 * <p>Only {@link dev.fluxion.runtime.Gradients} is meant to be called by hand. The other public
 * classes serve generated code, and change together with the processor.
 *
 * <p>Where a method takes an array as {@code Object} or as a type variable, it means a {@code
 * double} or {@code float} array of any rank. It may be jagged and have null rows; null maps to
 * null, or is skipped.
 */
package dev.fluxion.runtime;
