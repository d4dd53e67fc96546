/** Takes a graph out of SSA: expression trees, mutable variables, and methods of bounded size. */
package dev.fluxion.processor.schedule;
