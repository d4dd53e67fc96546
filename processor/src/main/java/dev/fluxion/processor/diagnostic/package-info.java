/** Errors as values, and the one catalogue of their messages. */
package dev.fluxion.processor.diagnostic;
