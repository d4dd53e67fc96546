package dev.fluxion.processor.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What callers see of a {@code @Differentiable} method.
 *
 * @param result null for {@code void}
 */
public record Signature(
    String name,
    Visibility visibility,
    boolean isVarargs,
    List<Parameter> parameters,
    @Nullable Type result,
    List<Type> thrown,
    Origin origin) {

  /** Who may call the generated methods. */
  public enum Visibility {
    PUBLIC,
    PROTECTED,
    PACKAGE
  }

  /**
   * One parameter.
   *
   * @param active whether it is an input to differentiate by
   */
  public record Parameter(String name, Type type, boolean active) {}
}
