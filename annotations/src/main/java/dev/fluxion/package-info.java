/**
 * The annotations that mark plain Java for differentiation. Start at {@link
 * dev.fluxion.Differentiable}.
 *
 * <p>Only the annotation processor reads them, so they are not needed at run time:
 *
 * <pre>{@code
 * javac -cp annotations.jar:runtime.jar -processorpath processor.jar Model.java
 * }</pre>
 */
package dev.fluxion;
