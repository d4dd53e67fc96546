/** Recovers the wave speed in a membrane from what a ring of receivers hears, with a checkpointed gradient. */
package dev.fluxion.samples.wave;
