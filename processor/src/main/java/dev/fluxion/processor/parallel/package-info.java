/**
 * {@code @Parallel} loops. Before differentiation, each is checked and split into one ordinary loop
 * for each worker, so that its reductions need no rules of their own. Afterwards, the workers of
 * both sweeps are put on threads.
 */
package dev.fluxion.processor.parallel;
