package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Type;

/** An expression and its static type, so that it gets a cast only where it needs one. */
record Typed(Code code, Type type) {
  Typed(String name, Type type) {
    this(Code.primary("$L", name), type);
  }

  static Typed of(Type type, String format, Object... arguments) {
    return new Typed(Code.primary(format, arguments), type);
  }

  CodeBlock block() {
    return code.block();
  }

  /** This, where a type is wanted. */
  Typed as(Type wanted) {
    return wanted.equals(ObjectType.OBJECT) ? this : exactly(wanted);
  }

  /** This, where overloads or members are chosen by its type. */
  Typed exactly(Type wanted) {
    if (wanted.erasure().equals(type.erasure())) {
      return this;
    }
    CodeBlock operand = code.atLeast(Code.Precedence.UNARY);
    return new Typed(
        Code.of(Code.Precedence.UNARY, "($T) $L", TypeNames.of(wanted.erasure()), operand), wanted);
  }
}
