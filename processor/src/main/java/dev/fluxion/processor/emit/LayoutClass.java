package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the class through which the runtime reaches the fields of one of the user's classes. */
final class LayoutClass {
  /** The methods of a layout, which would hide those of the class around it. */
  static final List<String> METHODS = List.of(
      "fieldStructures",
      "readValue",
      "blankShadow",
      "readShadow",
      "writeShadow",
      "readDerivative",
      "blankDerivative",
      "writeDerivative",
      "structure");

  private static final Type OBJECTS = new ArrayType(ObjectType.OBJECT);

  private final Structures structures;
  private final Variant variant;
  private final @Nullable DerivativeClass generated;
  private final VariantCode members;

  /** Takes the class of its derivatives, unless that is its own. */
  LayoutClass(
      GeneratedClass target,
      Structures structures,
      Variant variant,
      @Nullable DerivativeClass generated) {
    this.structures = structures;
    this.variant = variant;
    this.generated = generated;
    members = new VariantCode(target, variant);
  }

  TypeSpec write(ClassName name, CodeBlock classObject) {
    List<CodeBlock> arguments = new ArrayList<>(List.of(
        classObject,
        generated == null ? classObject : CodeBlock.of("$T.class", TypeNames.of(generated.type))));
    variant.members().forEach(member -> arguments.add(Code.text(member.field().name())));
    TypeSpec.Builder type = TypeSpec.classBuilder(name)
        .addJavadoc("The fields of {@code $L} that hold numbers.\n", variant.name())
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .superclass(TypeNames.runtime("Layout"))
        .addMethod(MethodSpec.constructorBuilder()
            .addCode("super($L);\n", Code.commas(arguments))
            .build());
    Type list =
        new ObjectType("java.util", List.of("List"), List.of(ObjectType.runtime("Structure")));
    type.addMethod(method("fieldStructures", list)
        .addCode(
            "return $T.of($L);\n",
            List.class,
            Code.commas(Lists.map(variant.members(), structures::of)))
        .build());
    type.addMethod(reader(
        "readValue",
        "value",
        CodeBlock.of(""),
        i -> members.get(i, new Typed("value", ObjectType.OBJECT)).block()));
    addShadowMethods(type);
    if (generated == null) {
      type.addMethod(writer("writeDerivative", ObjectType.OBJECT, "blank")
          .addCode("return $L;\n", members.construct(this::part).block())
          .build());
    } else {
      addDerivativeMethods(type, generated);
    }
    return type.build();
  }

  private void addShadowMethods(TypeSpec.Builder type) {
    CodeBlock cast = CodeBlock.of("$1L slots = ($1L) shadow;\n", members.shadowClass());
    type.addMethod(method("blankShadow", ObjectType.OBJECT)
        .addCode("return new $L();\n", members.shadowClass())
        .build());
    type.addMethod(
        reader("readShadow", "shadow", cast, i -> members.slot(i, "slots").block()));
    MethodSpec.Builder write = writer("writeShadow", null, "shadow").addCode(cast);
    for (int i = 0; i < members.size(); i++) {
      write.addCode(members.setSlot(i, "slots", part(i)));
    }
    type.addMethod(write.build());
  }

  private void addDerivativeMethods(TypeSpec.Builder type, DerivativeClass derivative) {
    TypeName name = TypeNames.of(derivative.type);
    List<DerivativeClass.Slot> slots = derivative.slotsOf(variant);
    type.addMethod(reader(
        "readDerivative",
        "derivative",
        CodeBlock.of("$1T fields = ($1T) derivative;\n", name),
        i -> CodeBlock.of("fields.$L()", slots.get(i).name())));
    if (!variant.isValue()) {
      type.addMethod(method("blankDerivative", ObjectType.OBJECT)
          .addCode("return new $T();\n", name)
          .build());
    }
    MethodSpec.Builder write = writer("writeDerivative", ObjectType.OBJECT, "blank")
        .addCode(
            variant.isValue() ? "$1T fields = new $1T();\n" : "$1T fields = ($1T) blank;\n", name);
    for (int i = 0; i < slots.size(); i++) {
      write.addCode(
          "fields.$L($L);\n",
          slots.get(i).name(),
          part(i).as(slots.get(i).type()).block());
    }
    type.addMethod(write.addCode("return fields;\n").build());
  }

  private Typed part(int index) {
    return new Typed("parts[" + index + "]", ObjectType.OBJECT);
  }

  private MethodSpec reader(
      String name, String parameter, CodeBlock first, IntFunction<CodeBlock> field) {
    return method(name, OBJECTS)
        .addParameter(Object.class, parameter)
        .addCode(first)
        .addCode(
            "return new $T {$L};\n",
            TypeNames.of(OBJECTS),
            Code.commas(IntStream.range(0, members.size()).mapToObj(field).toList()))
        .build();
  }

  private MethodSpec.Builder writer(String name, @Nullable Type result, String parameter) {
    return method(name, result)
        .addParameter(Object.class, parameter)
        .addParameter(TypeNames.of(OBJECTS), "parts");
  }

  private MethodSpec.Builder method(String name, @Nullable Type result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED)
        .returns(TypeNames.of(result));
  }
}
