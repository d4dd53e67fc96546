package dev.fluxion.processor.graph;

import java.util.Set;
import java.util.function.Supplier;

/**
 * A static field of a class in sight. Names are a class's binary name, a dot and a field's name.
 *
 * @param lateInputs the fields whose numbers may go into its value by code that the graph does not show and that
 *     may run during the call: an initialiser, or what that has handed to one of the JDK's objects
 */
public record StaticField(String name, Supplier<Set<String>> lateInputs) {}
