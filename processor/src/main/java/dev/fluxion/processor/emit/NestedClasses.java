package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.graph.Closure;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.ShadowClass;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the classes of shadows and of lambdas. */
final class NestedClasses {
  private NestedClasses() {}

  static TypeSpec shadow(ShadowClass shadow, boolean isCopied) {
    ClassName name = TypeNames.ofClass(shadow.type());
    TypeSpec.Builder type = start(name).addJavadoc("$L.\n", shadow.description());
    shadow.fields().forEach(field -> type.addField(TypeNames.of(field.type()), field.name()));
    if (isCopied) {
      type.superclass(TypeNames.runtime("Shadow")).addMethod(copyFields(shadow));
    }
    return type.addMethod(MethodSpec.methodBuilder("of")
            .addJavadoc(
                "The shadow that came with an object, or else the one that goes by its identity.\n")
            .addModifiers(Modifier.STATIC)
            .returns(name)
            .addParameter(TypeNames.runtime("Tape"), "tape")
            .addParameter(Object.class, "object")
            .addParameter(Object.class, "shadow")
            .addStatement(
                "return shadow != null ? ($1T) shadow : tape.shadow(object, $1T::new)", name)
            .build())
        .build();
  }

  private static MethodSpec copyFields(ShadowClass shadow) {
    MethodSpec.Builder method = MethodSpec.methodBuilder("copyFields")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED)
        .addParameter(TypeNames.runtime("Copier"), "copier");
    shadow.fields().stream()
        .filter(field -> field.type().isFloating() || field.type().isReference())
        .forEach(field -> method.addStatement("this.$1L = copier.of(this.$1L)", field.name()));
    return method.build();
  }

  /** Takes the name of the method that holds the lambda's body. */
  static TypeSpec closure(Closure closure, String body) {
    TypeSpec.Builder type = start(TypeNames.ofClass(ObjectType.generated(closure.name())))
        .addJavadoc(
            "The lambda at line $L, with what it captures.\n",
            closure.origin().line().number());
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    for (Field field : closure.fields()) {
      type.addField(TypeNames.of(field.type()), field.name(), Modifier.FINAL);
      constructor
          .addParameter(TypeNames.of(field.type()), field.name())
          .addStatement("this.$1L = $1L", field.name());
    }
    if (!closure.fields().isEmpty()) {
      type.addMethod(constructor.build());
    }
    boolean proxied = closure.interfaces().isEmpty();
    type.addSuperinterfaces(
        proxied
            ? List.of(TypeNames.runtime("Closures").nestedClass("Body"))
            : Lists.map(closure.interfaces(), TypeNames::of));
    return type.addMethod(proxied ? handler(closure, body) : implementation(closure, body))
        .build();
  }

  private static MethodSpec implementation(Closure closure, String body) {
    MethodSpec.Builder method =
        override(closure.method(), closure).returns(TypeNames.of(closure.result()));
    List<CodeBlock> arguments = new ArrayList<>(List.of(CodeBlock.of("this")));
    for (Type parameter : closure.parameters()) {
      String name = "argument" + arguments.size();
      method.addParameter(TypeNames.of(parameter), name);
      arguments.add(CodeBlock.of("$L", name));
    }
    return method
        .addStatement(
            "$L$L($L)", closure.result() == null ? "" : "return ", body, Code.commas(arguments))
        .build();
  }

  private static MethodSpec handler(Closure closure, String body) {
    MethodSpec.Builder method = override("call", closure)
        .returns(Object.class)
        .addParameter(Object.class, "proxy")
        .addParameter(Object[].class, "arguments");
    List<CodeBlock> arguments = new ArrayList<>(List.of(CodeBlock.of("proxy")));
    closure
        .parameters()
        .forEach(type -> arguments.add(
            CodeBlock.of("($T) arguments[$L]", TypeNames.of(type), arguments.size() - 1)));
    CodeBlock call = CodeBlock.of("$L($L)", body, Code.commas(arguments));
    return (closure.result() == null
            ? method.addStatement("$L", call).addStatement("return null")
            : method.addStatement("return $L", call))
        .build();
  }

  private static MethodSpec.Builder override(String name, Closure closure) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .addExceptions(Lists.map(closure.thrown(), TypeNames::of));
  }

  private static TypeSpec.Builder start(ClassName name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
  }
}
