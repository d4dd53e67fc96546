/** Gives a call the derivative that a rule describes. */
package dev.fluxion.processor.rule;
