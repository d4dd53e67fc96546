/**
 * A tool for the GradBench suite. {@code Session} speaks its protocol, and each eval has a class
 * that holds its objective and calls the generated derivative.
 */
package dev.fluxion.samples.gradbench;
