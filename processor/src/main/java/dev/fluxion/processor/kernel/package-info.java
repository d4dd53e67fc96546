/** Replaces loops by calls of the runtime's SIMD kernels. */
package dev.fluxion.processor.kernel;
