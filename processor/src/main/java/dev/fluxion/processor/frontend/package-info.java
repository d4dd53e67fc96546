/**
 * Turns javac's trees into the trace graph. No later phase sees a tree, or any of Java's many ways
 * to say one thing.
 */
package dev.fluxion.processor.frontend;
