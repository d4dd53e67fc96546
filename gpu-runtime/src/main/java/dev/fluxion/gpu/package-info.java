/**
 * Reserved for running generated code on a GPU.
 *
 * <p>This package holds no code yet. All generated code runs on the CPU and needs nothing from here.
 */
package dev.fluxion.gpu;
