/**
 * Fits a Gaussian mixture with a generated gradient. {@code MixtureObjective} is the code that
 * Fluxion differentiates, and {@code Evaluation} is where the generated class is called.
 */
package dev.fluxion.samples.mixture;
