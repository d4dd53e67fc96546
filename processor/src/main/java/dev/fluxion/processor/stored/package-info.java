/** The format of what a library stores, so that other projects can differentiate through it. */
package dev.fluxion.processor.stored;
