/** Writes the generated classes as Java. Only this package sees JavaPoet. */
package dev.fluxion.processor.emit;
