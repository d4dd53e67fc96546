/**
 * The loops whose iterations run again: checkpointed ones, and fixed points. Both need to know what an
 * iteration's derivative depends on, and how to find the memory that it changes.
 */
package dev.fluxion.processor.rerun;
