/** Passes that keep a program's meaning and make it smaller, more regular or faster. */
package dev.fluxion.processor.simplify;
