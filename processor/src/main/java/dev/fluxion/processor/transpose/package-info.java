/** Reverse mode: splits a linearised program into a forward sweep and a transposed backward one. */
package dev.fluxion.processor.transpose;
