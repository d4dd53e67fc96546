/** Decides what goes on the tape, and how it is laid out there. */
package dev.fluxion.processor.tape;
