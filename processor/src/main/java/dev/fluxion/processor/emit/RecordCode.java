package dev.fluxion.processor.emit;

import static dev.fluxion.processor.emit.RecordMethods.derivative;
import static dev.fluxion.processor.emit.RecordMethods.element;
import static dev.fluxion.processor.emit.RecordMethods.forEach;
import static dev.fluxion.processor.emit.RecordMethods.references;
import static dev.fluxion.processor.emit.RecordMethods.returnIfNull;
import static dev.fluxion.processor.emit.RecordMethods.shadow;
import static dev.fluxion.processor.emit.RecordMethods.shadowElement;
import static dev.fluxion.processor.emit.RecordMethods.value;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/**
 * Writes straight-line conversions between shadows and trees of records and arrays. They need no
 * table of what has been seen, so they cost what copying does.
 */
final class RecordCode {
  private static final ClassName SHADOWS = TypeNames.runtime("Shadows");
  private static final Typed TAPE = new Typed("tape", ObjectType.runtime("Tape"));

  private final RecordMethods methods;

  /** Where a value stands, which decides whether its {@code @Constant} numbers have derivatives. */
  enum Side {
    INPUT,
    RESULT
  }

  RecordCode(RecordMethods methods) {
    this.methods = methods;
  }

  /** A new shadow of zeros. */
  Typed blank(Shape shape, Typed value) {
    if (shape instanceof Shape.Numbers) {
      return Typed.of(
          shape.type(), "$T.zerosLike($L)", SHADOWS, value.as(shape.type()).block());
    }
    Type result = shape.type().derivative();
    return methods.call(
        shape,
        "shadowOf",
        "Makes a shadow of zeros",
        result,
        List.of(value(shape)),
        List.of(value),
        body -> {
          returnIfNull(body, "value", "null");
          if (shape instanceof Shape.Container array) {
            body.addStatement("$1T[] shadow = new $1T[value.length]", Object.class);
            forEach(
                body,
                "shadow[i] = $L",
                blank(array.element(), element(array, "value")).block());
          } else {
            VariantCode members = methods.members(shape);
            body.addStatement("$1L shadow = new $1L()", members.shadowClass());
            references(members)
                .forEach(i -> body.addCode(members.setSlot(
                    i, "shadow", blank(members.shape(i), members.get(i, value(shape))))));
          }
          body.addStatement("return shadow");
        });
  }

  /** A result's shadow, in which nothing is left for the tape to find. */
  Typed complete(Shape shape, Typed value, Typed known) {
    Type result = shape.type().derivative();
    if (shape instanceof Shape.Numbers) {
      return Typed.of(
          result, "tape.<$T>find($L, $L)", TypeNames.of(result), value.block(), known.block());
    }
    List<Typed> parameters = List.of(TAPE, value(shape), new Typed("known", result));
    return methods.call(
        shape,
        "complete",
        "Finds the whole shadow",
        result,
        parameters,
        List.of(TAPE, value, known),
        body -> {
          returnIfNull(body, "value", "null");
          if (shape instanceof Shape.Container array) {
            body.addStatement("$T[] shadow = tape.find(value, known)", Object.class);
            forEach(
                body,
                "shadow[i] = $L",
                complete(array.element(), element(array, "value"), shadowElement())
                    .block());
          } else {
            VariantCode members = methods.members(shape);
            body.addStatement(
                "$1L shadow = known != null ? ($1L) known : tape.shadow(value, $1L::new)",
                members.shadowClass());
            references(members)
                .forEach(i -> body.addCode(members.setSlot(
                    i,
                    "shadow",
                    complete(
                        members.shape(i),
                        members.get(i, value(shape)),
                        members.slot(i, "shadow")))));
          }
          body.addStatement("return shadow");
        });
  }

  /** Adds a derivative that fits to a shadow. */
  CodeBlock add(Shape shape, Side side, Typed shadow, Typed derivative) {
    if (shape instanceof Shape.Numbers) {
      return CodeBlock.of("$T.add($L, $L)", SHADOWS, shadow.block(), derivative.block());
    }
    List<Typed> parameters = List.of(shadow(shape), derivative(shape));
    return methods
        .call(
            shape,
            verb("add", shape, side),
            "Adds a derivative to the shadow",
            null,
            parameters,
            List.of(shadow, derivative),
            body -> {
              returnIfNull(body, "derivative", "");
              if (shape instanceof Shape.Container array) {
                forEach(
                    body,
                    "$L",
                    add(array.element(), side, shadowElement(), element(array, "derivative")));
                return;
              }
              VariantCode members = methods.members(shape);
              body.addStatement("$1L slots = ($1L) shadow", members.shadowClass());
              for (int i = 0; i < members.size(); i++) {
                if (side == Side.INPUT && !members.isInput(i)) {
                  continue;
                }
                Typed slot = members.slot(i, "slots");
                Typed term = members.get(i, derivative(shape));
                body.addCode(
                    "$L;\n",
                    slot.type().isFloating()
                        ? CodeBlock.of("$L += $L", slot.block(), term.block())
                        : add(members.shape(i), side, slot, term));
              }
            })
        .block();
  }

  /** The derivative that a whole shadow holds. */
  Typed read(Shape shape, Side side, Typed shadow) {
    if (shape instanceof Shape.Numbers) {
      return shadow;
    }
    Type result = shape.type().erasure();
    return methods.call(
        shape,
        verb("read", shape, side),
        "Reads the derivative out of the shadow",
        result,
        List.of(shadow(shape)),
        List.of(shadow),
        body -> {
          returnIfNull(body, "shadow", "null");
          if (shape instanceof Shape.Container array) {
            body.addStatement(
                "$1T[] derivative = new $1T[shadow.length]", TypeNames.of(result.element()));
            forEach(
                body,
                "derivative[i] = $L",
                read(array.element(), side, shadowElement()).block());
            body.addStatement("return derivative");
          } else {
            VariantCode members = methods.members(shape);
            body.addStatement("$1L slots = ($1L) shadow", members.shadowClass());
            body.addCode(
                "return $L;\n",
                members
                    .construct(i -> side == Side.INPUT && !members.isInput(i)
                        ? new Typed(
                            Literals.of(Value.zero(members.field(i).type())),
                            members.field(i).type())
                        : read(members.shape(i), side, members.slot(i, "slots")))
                    .block());
          }
        });
  }

  /** The two sides share a method unless they differ. */
  private static String verb(String stem, Shape root, Side side) {
    boolean differs = root.allVariants()
        .flatMap(variant -> variant.members().stream())
        .anyMatch(member -> !member.isInput());
    return differs && side == Side.RESULT ? stem + "Result" : stem;
  }
}
