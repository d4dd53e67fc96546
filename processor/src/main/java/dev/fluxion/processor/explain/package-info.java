/** What {@code -Afluxion.explain} says about each loop. */
package dev.fluxion.processor.explain;
