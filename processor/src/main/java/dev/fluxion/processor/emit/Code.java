package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/** The text of an expression, and how tightly it binds. */
record Code(CodeBlock block, Precedence precedence) {

  /** Java's levels, loosest first. Bitwise operators and shifts always get parentheses. */
  enum Precedence {
    CONDITIONAL,
    OR,
    AND,
    BITWISE,
    EQUALITY,
    RELATIONAL,
    ADDITIVE,
    MULTIPLICATIVE,
    UNARY,
    PRIMARY
  }

  static Code of(Precedence precedence, String format, Object... arguments) {
    return new Code(CodeBlock.of(format, arguments), precedence);
  }

  static Code primary(String format, Object... arguments) {
    return of(Precedence.PRIMARY, format, arguments);
  }

  static Code literal(Value constant, ConstantPool pool) {
    pool.add(constant);
    if (constant.type().isFloating() && !Double.isFinite(constant.number().doubleValue())) {
      double number = constant.number().doubleValue();
      String name =
          Double.isNaN(number) ? "NaN" : number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
      return primary("$T.$L", TypeNames.of(((Scalar) constant.type()).boxed()), name);
    }
    if (constant.type() == Scalar.DOUBLE && constant.is(Math.PI)) {
      return primary("$T.PI", Math.class);
    }
    String text = Literals.of(constant);
    return of(
        text.startsWith("-") || text.startsWith("(") ? Precedence.UNARY : Precedence.PRIMARY,
        "$L",
        text);
  }

  /** This, in parentheses if it binds less tightly than a level. */
  CodeBlock atLeast(Precedence level) {
    return precedence.compareTo(level) >= 0 ? block : CodeBlock.of("($L)", block);
  }

  /** This, in parentheses unless it binds more tightly than a level. */
  CodeBlock above(Precedence level) {
    return precedence.compareTo(level) > 0 ? block : CodeBlock.of("($L)", block);
  }

  /** This, cast back to a type that the tape holds as an {@code int}. */
  Code narrowedTo(Type type) {
    return type instanceof Scalar scalar && scalar.promotedWith(scalar) != scalar
        ? of(Precedence.UNARY, "($T) $L", TypeNames.of(type), block)
        : this;
  }

  /** A string literal. */
  static CodeBlock text(String text) {
    return CodeBlock.of("$L", Literals.of(Value.text(text)));
  }

  static CodeBlock commas(List<CodeBlock> items) {
    return CodeBlock.join(items, ",$W");
  }
}
