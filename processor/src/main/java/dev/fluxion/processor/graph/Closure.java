package dev.fluxion.processor.graph;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The generated class that stands in for a lambda or a method reference, whose captured variables
 * are its fields. As a part of a template, it stands for its own name.
 *
 * @param interfaces what it implements, or nothing if a proxy must do that for it
 * @param parameters those of the interface's method, as Java wants them declared
 * @param body the lambda as foreign code runs it, with an entry that takes the closure first
 */
public record Closure(
    String name,
    Origin origin,
    List<Field> fields,
    List<Type> interfaces,
    String method,
    List<Type> parameters,
    @Nullable Type result,
    List<Type> thrown,
    Supplier<Program> body)
    implements Template.Part {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Closure closure && name.equals(closure.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
