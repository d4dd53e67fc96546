/** Turns a derivative back into a program like any that a user writes, so that it can be differentiated again. */
package dev.fluxion.processor.plain;
