/** Reads an ordinary library: its class files, and the sources jar that was published with them. */
package dev.fluxion.processor.library;
