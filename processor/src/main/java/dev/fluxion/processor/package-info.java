/**
 * Fluxion's annotation processor. {@link dev.fluxion.processor.Pipeline} names the phases, each of
 * which is a package.
 */
package dev.fluxion.processor;
