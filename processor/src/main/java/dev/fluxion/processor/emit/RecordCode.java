package dev.fluxion.processor.emit;

import dev.fluxion.processor.graph.Value;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
/**
 * Writes straight-line conversions between shadows and trees of records and arrays. They need no
 * table of what has been seen, so they cost what copying does.
 */
final class RecordCode {
  private static final ClassName SHADOWS = TypeNames.runtime("Shadows");
  private static final ObjectType MISFIT = ObjectType.runtime("Misfit");
  private static final Typed TAPE = new Typed("tape", ObjectType.runtime("Tape"));

  private final GeneratedClass target;
  private final Map<List<Object>, String> names = new HashMap<>();

  /** Where a value stands, which decides whether its {@code @Constant} numbers have derivatives. */
  enum Side {
    INPUT,
    RESULT
  }

  RecordCode(GeneratedClass target) {
    this.target = target;
  }

  /** A new shadow of zeros. */
  Typed blank(Shape shape, Typed value) {
    if (shape instanceof Shape.Numbers) {
      return Typed.of(shape.type(), "$T.zerosLike($L)", SHADOWS, value.as(shape.type()).block());
    }
    Type result = shape.type().derivative();
    return call(shape, "shadowOf", "Makes a shadow of zeros", result, List.of(value(shape)), List.of(value), body -> {
      returnIfNull(body, "value", "null");
      if (shape instanceof Shape.Container array) {
        body.addStatement("$1T[] shadow = new $1T[value.length]", Object.class);
        forEach(body, "shadow[i] = $L", blank(array.element(), element(array, "value")).block());
      } else {
        VariantCode members = members(shape);
        body.addStatement("$1L shadow = new $1L()", members.shadowClass());
        references(members).forEach(i ->
            body.addCode(members.setSlot(i, "shadow", blank(members.shape(i), members.get(i, value(shape))))));
      }
      body.addStatement("return shadow");
    });
  }

  /** A result's shadow, in which nothing is left for the tape to find. */
  Typed complete(Shape shape, Typed value, Typed known) {
    Type result = shape.type().derivative();
    if (shape instanceof Shape.Numbers) {
      return Typed.of(result, "tape.<$T>find($L, $L)", TypeNames.of(result), value.block(), known.block());
    }
    List<Typed> parameters = List.of(TAPE, value(shape), new Typed("known", result));
    return call(shape, "complete", "Finds the whole shadow", result, parameters, List.of(TAPE, value, known), body -> {
      returnIfNull(body, "value", "null");
      if (shape instanceof Shape.Container array) {
        body.addStatement("$T[] shadow = tape.find(value, known)", Object.class);
        forEach(body, "shadow[i] = $L", complete(array.element(), element(array, "value"), shadowElement()).block());
      } else {
        VariantCode members = members(shape);
        body.addStatement("$1L shadow = known != null ? ($1L) known : tape.shadow(value, $1L::new)", members.shadowClass());
        references(members).forEach(i -> body.addCode(members.setSlot(
            i, "shadow", complete(members.shape(i), members.get(i, value(shape)), members.slot(i, "shadow")))));
      }
      body.addStatement("return shadow");
    });
  }

  /** Where a derivative does not fit its value. */
  Typed misfit(Shape shape, Typed value, Typed derivative, String nullIsZero) {
    Typed lenient = new Typed(nullIsZero, Scalar.BOOLEAN);
    String shallow = shape instanceof Shape.Instances ? "ofNulls" : "ofArrays";
    if (isFlat(shape)) {
      return Typed.of(MISFIT, "$T.$L($L, $L, $L)", TypeNames.of(MISFIT), shallow, value.block(), derivative.block(), nullIsZero);
    }
    List<Typed> parameters = List.of(value(shape), derivative(shape), new Typed("nullIsZero", Scalar.BOOLEAN));
    return call(shape, "check", "Checks a derivative's shape", MISFIT, parameters, List.of(value, derivative, lenient), body -> {
      TypeName misfit = TypeNames.of(MISFIT);
      body.addStatement("$1T misfit = $1T.$2L(value, derivative, nullIsZero)", misfit, shallow);
      returnIfNull(body, "value == null || derivative", "misfit");
      if (shape instanceof Shape.Container array) {
        Typed inner = misfit(array.element(), element(array, "value"), element(array, "derivative"), "nullIsZero");
        body.beginControlFlow("for (int i = 0; misfit == null && i < value.length; i++)")
            .addCode("misfit = $T.inElement(i, $L);\n", misfit, inner.block())
            .endControlFlow();
      } else {
        VariantCode members = members(shape);
        references(members).forEach(i -> body.addCode(
            "misfit = $T.orField(misfit, $L,$W$L);\n",
            misfit,
            Code.text(members.field(i).name()),
            misfit(members.shape(i), members.get(i, value(shape)), members.get(i, derivative(shape)), "nullIsZero").block()));
      }
      body.addStatement("return misfit");
    });
  }

  /** Adds a derivative that fits to a shadow. */
  CodeBlock add(Shape shape, Side side, Typed shadow, Typed derivative) {
    if (shape instanceof Shape.Numbers) {
      return CodeBlock.of("$T.add($L, $L)", SHADOWS, shadow.block(), derivative.block());
    }
    List<Typed> parameters = List.of(shadow(shape), derivative(shape));
    return call(shape, verb("add", shape, side), "Adds a derivative to the shadow", null, parameters, List.of(shadow, derivative), body -> {
      returnIfNull(body, "derivative", "");
      if (shape instanceof Shape.Container array) {
        forEach(body, "$L", add(array.element(), side, shadowElement(), element(array, "derivative")));
        return;
      }
      VariantCode members = members(shape);
      body.addStatement("$1L slots = ($1L) shadow", members.shadowClass());
      for (int i = 0; i < members.size(); i++) {
        if (side == Side.INPUT && !members.isInput(i)) {
          continue;
        }
        Typed slot = members.slot(i, "slots");
        Typed term = members.get(i, derivative(shape));
        body.addCode("$L;\n", slot.type().isFloating()
            ? CodeBlock.of("$L += $L", slot.block(), term.block())
            : add(members.shape(i), side, slot, term));
      }
    }).block();
  }

  /** The derivative that a whole shadow holds. */
  Typed read(Shape shape, Side side, Typed shadow) {
    if (shape instanceof Shape.Numbers) {
      return shadow;
    }
    Type result = shape.type().erasure();
    return call(shape, verb("read", shape, side), "Reads the derivative out of the shadow", result, List.of(shadow(shape)), List.of(shadow), body -> {
      returnIfNull(body, "shadow", "null");
      if (shape instanceof Shape.Container array) {
        body.addStatement("$1T[] derivative = new $1T[shadow.length]", TypeNames.of(result.element()));
        forEach(body, "derivative[i] = $L", read(array.element(), side, shadowElement()).block());
        body.addStatement("return derivative");
      } else {
        VariantCode members = members(shape);
        body.addStatement("$1L slots = ($1L) shadow", members.shadowClass());
        body.addCode("return $L;\n", members.construct(i -> side == Side.INPUT && !members.isInput(i)
            ? new Typed(Literals.of(Value.zero(members.field(i).type())), members.field(i).type())
            : read(members.shape(i), side, members.slot(i, "slots"))).block());
      }
    });
  }

  /** Whether there is nothing to check below its top level but rows. */
  static boolean isFlat(Shape shape) {
    return shape.children().stream().allMatch(child -> child.type().isFloating());
  }

  /** The two sides share a method unless they differ. */
  private static String verb(String stem, Shape root, Side side) {
    boolean differs = root.allVariants().flatMap(variant -> variant.members().stream()).anyMatch(member -> !member.isInput());
    return differs && side == Side.RESULT ? stem + "Result" : stem;
  }

  private Typed call(Shape shape, String verb, String summary, @Nullable Type result, List<Typed> parameters,
      List<Typed> arguments, Consumer<MethodSpec.Builder> body) {
    List<Object> key = List.of(verb, shape);
    if (!names.containsKey(key)) {
      boolean isArray = shape instanceof Shape.Container;
      String noun = ((Shape.Instances) (isArray ? shape.children().get(0) : shape)).name();
      names.put(key, target.methodNames.claim(verb + noun + (isArray ? "Array" : "")));
      MethodSpec.Builder method = GeneratedClass.helper(Maps.get(names, key), result, List.of())
          .addJavadoc("$L, for {@code $L}.\n", summary, noun + (isArray ? "[]" : ""));
      parameters.forEach(p -> method.addParameter(TypeNames.of(p.type()), p.block().toString()));
      body.accept(method);
      target.addHelper(method.build());
    }
    List<CodeBlock> passed = new ArrayList<>();
    Lists.forEachPair(arguments, parameters, (argument, parameter) -> passed.add(argument.as(parameter.type()).block()));
    return Typed.of(result == null ? ObjectType.OBJECT : result, "$L($L)", names.get(key), Code.commas(passed));
  }

  private VariantCode members(Shape shape) {
    return new VariantCode(target, ((Shape.Instances) shape).variants().get(0));
  }

  private static IntStream references(VariantCode members) {
    return IntStream.range(0, members.size()).filter(i -> members.shape(i).type().isReference());
  }

  private static void returnIfNull(MethodSpec.Builder body, String tested, String result) {
    body.beginControlFlow("if ($L == null)", tested).addStatement(("return " + result).strip()).endControlFlow();
  }

  private static void forEach(MethodSpec.Builder body, String statement, CodeBlock operand) {
    body.beginControlFlow("for (int i = 0; i < shadow.length; i++)").addCode(statement + ";\n", operand).endControlFlow();
  }

  private static Typed value(Shape shape) {
    return new Typed("value", shape.type().erasure());
  }

  private static Typed derivative(Shape shape) {
    return new Typed("derivative", shape.type().erasure());
  }

  private static Typed shadow(Shape shape) {
    return new Typed("shadow", shape.type().derivative());
  }

  private static Typed element(Shape.Container array, String name) {
    return new Typed(name + "[i]", array.type().element().erasure());
  }

  private static Typed shadowElement() {
    return new Typed("shadow[i]", ObjectType.OBJECT);
  }
}
