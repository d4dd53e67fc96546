/**
 * Passes that keep a program's meaning and make it smaller, more regular or faster. Unless one says
 * more, it assumes only a graph that the verifier accepts. None changes a passive function, and
 * most leave it to {@code DeadCode} to remove what they have made useless.
 */
package dev.fluxion.processor.simplify;
