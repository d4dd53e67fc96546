package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Variant;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The code that reaches the members of one class, in an instance and in its shadow. */
final class VariantCode {
  private final GeneratedClass target;
  private final Variant variant;

  VariantCode(GeneratedClass target, Variant variant) {
    this.target = target;
    this.variant = variant;
    target.mention(variant.shadowClass().type());
  }

  int size() {
    return variant.members().size();
  }

  Shape shape(int index) {
    return variant.members().get(index).shape();
  }

  boolean isInput(int index) {
    return variant.members().get(index).isInput();
  }

  Field field(int index) {
    return variant.members().get(index).field();
  }

  CodeBlock shadowClass() {
    return target.nameOf(variant.shadowClass());
  }

  Typed get(int index, Typed instance) {
    Field field = field(index);
    Typed holder = instance.as(Objects.requireNonNull(field.holder()));
    return new Typed(target.fill(field.getter(), List.of(holder.code())), field.type());
  }

  /** Takes a variable of the shadow class. */
  Typed slot(int index, String shadow) {
    Field slot = field(index).shadow();
    return new Typed(target.fill(slot.getter(), List.of(Code.primary("$L", shadow))), slot.type());
  }

  /** Gives a statement. */
  CodeBlock setSlot(int index, String shadow, Typed value) {
    Field slot = field(index).shadow();
    List<Code> operands =
        List.of(Code.primary("$L", shadow), value.as(slot.type()).code());
    return CodeBlock.of("$L;\n", target.fill(slot.setter(), operands).block());
  }

  /** Makes an instance that holds derivatives. */
  Code construct(IntFunction<Typed> member) {
    return target.fill(
        Objects.requireNonNull(variant.constructor()),
        IntStream.range(0, size())
            .mapToObj(i -> member.apply(i).exactly(field(i).type()).code())
            .toList());
  }
}
