/** What several samples share: pictures, weighted least squares, and the command line. */
package dev.fluxion.samples.common;
