/**
 * The trace graph: immutable SSA with nested regions, which every phase after the front end reads
 * and writes.
 */
package dev.fluxion.processor.graph;
