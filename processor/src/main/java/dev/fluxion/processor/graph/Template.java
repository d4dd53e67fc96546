package dev.fluxion.processor.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Java source with holes. The user's text stays in {@link Text} parts and is never interpreted. */
public record Template(Form form, List<Part> parts) {

  /** The first operand, where a member is selected from it. */
  public static final Operand TIGHT = new Operand(0, true);

  /** The first operand, where it is an argument. */
  public static final Operand LOOSE = new Operand(0, false);

  /** No source at all. */
  public static final Template NONE = new Template(Form.STATEMENT, List.of());

  /** Where the source may stand. */
  public enum Form {
    /** A call or an assignment, which may also be a statement. */
    STATEMENT,
    /** Any other expression that needs no parentheses. */
    PRIMARY,
    /** What {@link #cast} makes, which needs parentheses to have a member selected. */
    UNARY,
    /** An expression that needs parentheses to be an operand. */
    LOOSE
  }

  /** A piece of a template. */
  public sealed interface Part
      permits Text, TypeUse, Constant, Operand, Cached, Bridge, Obstacle, ShadowClass, Closure {}

  public record Text(String text) implements Part {}

  public record TypeUse(Type type) implements Part {}

  public record Constant(Value value) implements Part {}

  /**
   * An operand of the node.
   *
   * @param tight whether the text around it binds more tightly than an operator does
   */
  public record Operand(int position, boolean tight) implements Part {}

  /** A generated static final field. */
  public record Cached(String name, Type type, List<Part> initialiser) implements Part {}

  /**
   * The name of a generated static method that reaches a member which generated code cannot name.
   *
   * @param parameters the receiver, if any, and then the member's own parameters
   * @param result null for {@code void}
   */
  public record Bridge(
      Access access,
      String ownerBinaryName,
      String name,
      String descriptor,
      List<Type> parameters,

      @Nullable Type result,
      List<Type> thrown)
      implements Part {}

  /** How a bridge uses its member. */
  public enum Access {
    METHOD,
    /** Calls a method as {@code super.m()} does in the bridge's owner. */
    SPECIAL,
    CONSTRUCTOR,
    /** Makes an instance by running only the constructor of a compiled superclass, which it names. */
    ALLOCATOR,
    GETTER,
    SETTER
  }

  /** Source that generated code cannot hold. It is an error only if it has to be emitted. */
  public record Obstacle(String what, Origin origin) implements Part {}

  /** Joins strings, types and parts into a template. */
  public static Template of(Form form, Object... pieces) {
    return new Template(form, parts(pieces));
  }

  /** Joins strings, types, parts and lists of these. */
  public static List<Part> parts(Object... pieces) {
    List<Part> parts = new ArrayList<>();
    for (Object piece : pieces) {
      if (piece instanceof List<?> list) {
        parts.addAll(parts(list.toArray()));
      } else if (piece instanceof String text) {
        parts.add(new Text(text));
      } else {
        parts.add(piece instanceof Type type ? new TypeUse(type) : (Part) piece);
      }
    }
    return List.copyOf(parts);
  }

  /** A call of a method of a type or of a part, with a range of the operands as its arguments. */
  public static Template call(Object receiver, String method, int from, int to) {
    return of(Form.STATEMENT, receiver, "." + method + "(", arguments(from, to), ")");
  }

  /** A range of the operands, with commas between. */
  public static List<Part> arguments(int from, int to) {
    List<Part> parts = new ArrayList<>();
    for (int i = from; i < to; i++) {
      parts.addAll(parts(i > from ? ", " : "", new Operand(i, false)));
    }
    return parts;
  }

  /** Some source under a cast. */
  public static Template cast(Type type, Object... pieces) {
    return of(Form.UNARY, "(", type, ") ", parts(pieces));
  }

  /** The source under a {@link #cast}, which a statement must do without. */
  public Template uncast() {
    return form == Form.UNARY ? new Template(Form.STATEMENT, Lists.from(parts, 3)) : this;
  }

  /** Whether it starts by selecting a member of its first operand, which so must not be null. */
  public boolean dereferencesFirstOperand() {
    List<Part> parts = uncast().parts;
    return parts.size() > 1
        && parts.get(0).equals(new Operand(0, true))
        && parts.get(1) instanceof Text selection
        && selection.text().startsWith(".");
  }

  /** The same source with other parts in the places of its operands. */
  public List<Part> filled(IntFunction<List<Part>> operands) {
    return parts.stream()
        .flatMap(part -> part instanceof Operand operand
            ? operands.apply(operand.position()).stream()
            : Stream.of(part))
        .toList();
  }

  /** The same source, for a node that has some other operands in front. */
  public Template shifted(int distance) {
    return new Template(
        form,
        Lists.map(
            parts,
            part -> part instanceof Operand operand
                ? new Operand(operand.position() + distance, operand.tight())
                : part));
  }
}
