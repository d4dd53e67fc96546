package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Declares each method on a tree of records once, and names the variables that all of them have. */
final class RecordMethods {
  private final GeneratedClass target;
  private final Map<List<Object>, String> names = new HashMap<>();

  RecordMethods(GeneratedClass target) {
    this.target = target;
  }

  /** Gives a call of a method, which is written the first time. */
  Typed call(
      Shape shape,
      String verb,
      String summary,
      @Nullable Type result,
      List<Typed> parameters,
      List<Typed> arguments,
      Consumer<MethodSpec.Builder> body) {
    List<Object> key = List.of(verb, shape);
    if (!names.containsKey(key)) {
      boolean isArray = shape instanceof Shape.Container;
      String noun = ((Shape.Instances) (isArray ? shape.children().get(0) : shape)).name();
      names.put(key, target.methodNames.claim(verb + noun + (isArray ? "Array" : "")));
      MethodSpec.Builder method = GeneratedClass.helper(Maps.get(names, key), result, List.of())
          .addJavadoc("$L, for {@code $L}.\n", summary, noun + (isArray ? "[]" : ""));
      parameters.forEach(
          p -> method.addParameter(TypeNames.of(p.type()), p.block().toString()));
      body.accept(method);
      target.addHelper(method.build());
    }
    List<CodeBlock> passed = new ArrayList<>();
    Lists.forEachPair(
        arguments,
        parameters,
        (argument, parameter) -> passed.add(argument.as(parameter.type()).block()));
    return Typed.of(
        result == null ? ObjectType.OBJECT : result, "$L($L)", names.get(key), Code.commas(passed));
  }

  VariantCode members(Shape shape) {
    return new VariantCode(target, ((Shape.Instances) shape).variants().get(0));
  }

  static IntStream references(VariantCode members) {
    return IntStream.range(0, members.size())
        .filter(i -> members.shape(i).type().isReference());
  }

  static void returnIfNull(MethodSpec.Builder body, String tested, String result) {
    body.beginControlFlow("if ($L == null)", tested)
        .addStatement(("return " + result).strip())
        .endControlFlow();
  }

  static void forEach(MethodSpec.Builder body, String statement, CodeBlock operand) {
    body.beginControlFlow("for (int i = 0; i < shadow.length; i++)")
        .addCode(statement + ";\n", operand)
        .endControlFlow();
  }

  static Typed value(Shape shape) {
    return new Typed("value", shape.type().erasure());
  }

  static Typed derivative(Shape shape) {
    return new Typed("derivative", shape.type().erasure());
  }

  static Typed shadow(Shape shape) {
    return new Typed("shadow", shape.type().derivative());
  }

  static Typed element(Shape.Container array, String name) {
    return new Typed(name + "[i]", array.type().element().erasure());
  }

  static Typed shadowElement() {
    return new Typed("shadow[i]", ObjectType.OBJECT);
  }
}
