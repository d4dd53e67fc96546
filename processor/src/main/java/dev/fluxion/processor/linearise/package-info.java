/** Forward mode: adds to a program the nodes that compute its tangents. */
package dev.fluxion.processor.linearise;
