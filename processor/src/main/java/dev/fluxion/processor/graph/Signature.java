package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What callers see of a {@code @Differentiable} method.
 *
 * @param receiverCheck takes the receiver, and throws if the method is not the one that it runs
 * @param order the highest order of derivative to generate
 * @param parameters an instance method's receiver, and then those that it declares
 * @param resultShape null for {@code void}
 */
public record Signature(
    String name,
    Visibility visibility,
    boolean isVarargs,
    boolean hasReceiver,
    Optional<Template> receiverCheck,
    int order,
    List<Parameter> parameters,
    @Nullable Shape resultShape,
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
   * @param shape null unless it is an input to differentiate by
   */
  public record Parameter(String name, Type type, @Nullable Shape shape) {
    public boolean active() {
      return shape != null;
    }

    /** Whether it is an input whose numbers are in objects. */
    public boolean holdsObjects() {
      return active() && !type.isDifferentiable();
    }
  }

  /** The type of the result, or null for {@code void}. */
  public @Nullable Type result() {
    return resultShape == null ? null : resultShape.type();
  }

  /** Whether the numbers of the result are in objects. */
  public boolean returnsObjects() {
    return resultShape != null && !resultShape.type().isDifferentiable();
  }

  /** The shapes of the inputs and the result. */
  public List<Shape> shapes() {
    return Stream.concat(parameters.stream().map(Parameter::shape), Stream.of(resultShape))
        .filter(Objects::nonNull)
        .toList();
  }
}
