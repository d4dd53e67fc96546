/**
 * Fits NIST's nonlinear regression problems with generated Jacobians. {@code Curves} is the code that
 * Fluxion differentiates, and {@code Fit} is where the generated class is called.
 */
package dev.fluxion.samples.nist;
