package dev.fluxion.processor.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One class whose instances may be in an input or a result.
 *
 * @param key what tells it from other classes, and from itself with other type arguments
 * @param name its simple name
 * @param classObject an expression for its {@code Class}
 * @param isValue whether it is a record or a box, whose identity does not count
 * @param isPlain whether generated code can name it, and every instance has all its fields
 * @param members the fields that hold numbers, a superclass's first
 * @param constants its other fields
 * @param hidesLinks whether one of those may lead to an object that is an input
 * @param constructor takes the members, if an instance can be made that holds any numbers at all
 */
public record Variant(
    String key,
    String name,
    Template classObject,
    boolean isValue,
    boolean isPlain,
    ShadowClass shadowClass,
    List<Member> members,
    List<Constant> constants,
    boolean hidesLinks,
    @Nullable Template constructor) {

  /** A field that holds numbers. */
  public record Member(Field field, Shape shape) {
    /** A {@code @Constant} number has a derivative only in an output. */
    public boolean isInput() {
      return field.input() || !field.type().isFloating();
    }
  }

  /** A field that has no derivative. */
  public record Constant(String name, Type type) {}
}
