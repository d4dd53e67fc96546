package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes an immutable class of results. It is no record, as javac 17 can crash regenerating one. */
final class Holder {

  private Holder() {}

  record Component(String name, Type type, String description) {
    static Component value(Type result) {
      return new Component("value", result, "what the original returns");
    }

    /**
     * One for each input.
     *
     * @param description has a {@code %s} for the input
     */
    static List<Component> perInput(
        Signature signature, String prefix, Function<Shape, Type> types, String description) {
      NameScope names = new NameScope(List.of());
      return Lists.map(
          Lists.filter(signature.parameters(), Signature.Parameter::active),
          input -> new Component(
              names.claim(prefix + Names.capitalised(input.name())),
              types.apply(Objects.requireNonNull(input.shape())),
              description.replace("%s", "{@code " + input.name() + "}")));
    }

    /** The value, unless the method is {@code void}, and then a derivative for each input. */
    static List<Component> withValue(
        Signature signature, Function<Shape, Type> types, String description) {
      return Lists.concat(
          Stream.ofNullable(signature.result()).map(Component::value).toList(),
          perInput(signature, "d", types, description));
    }
  }

  static ClassName add(
      GeneratedClass target,
      Signature signature,
      String suffix,
      String description,
      List<Component> components) {
    return add(target, signature, suffix, description, components, false);
  }

  /** Adds a holder of gradients, which is {@code Summable} unless the method returns objects. */
  static ClassName addSummable(
      GeneratedClass target,
      Signature signature,
      String suffix,
      String description,
      List<Component> components) {
    Type result = signature.result();
    boolean isSummable = result == null
        || signature.resultShape() instanceof Shape.Numbers
        || signature.resultShape() instanceof Shape.Tensor
        || Scalar.unboxed(result).isPresent();
    return add(target, signature, suffix, description, components, isSummable);
  }

  private static ClassName add(
      GeneratedClass target,
      Signature signature,
      String suffix,
      String description,
      List<Component> components,
      boolean isSummable) {
    ClassName name = target.name.nestedClass(
        target.typeNames.claim(Names.capitalised(signature.name()) + suffix));
    TypeSpec.Builder type = TypeSpec.classBuilder(name)
        .addJavadoc("$L.\n", description)
        .addModifiers(ApiMethod.visibility(signature).toArray(Modifier[]::new))
        .addModifiers(Modifier.STATIC, Modifier.FINAL);
    for (Component component : components) {
      target.mention(component.type());
      type.addMethod(MethodSpec.methodBuilder(component.name())
          .addJavadoc("Returns $L.\n", component.description())
          .addModifiers(Modifier.PUBLIC)
          .returns(TypeNames.of(component.type()))
          .addStatement("return $L", component.name())
          .build());
    }
    if (isSummable) {
      serializable(type, ParameterizedTypeName.get(TypeNames.runtime("Summable"), name))
          .addMethod(sum(name, components));
    }
    target.addType(withFields(type, components).addMethod(printout()).build());
    return name;
  }

  /** With no version of its own, a class refuses a stream from a build in which it had other fields. */
  static TypeSpec.Builder serializable(TypeSpec.Builder type, TypeName serializable) {
    return type.addSuperinterface(serializable)
        .addAnnotation(GeneratedClass.suppression(List.of("serial")));
  }

  static MethodSpec printout() {
    return MethodSpec.methodBuilder("toString")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(String.class)
        .addStatement(
            "return $T.of($T.lookup(), this)", TypeNames.runtime("Printout"), MethodHandles.class)
        .build();
  }

  private static MethodSpec sum(ClassName name, List<Component> components) {
    List<CodeBlock> sums = Lists.map(
        components,
        component -> component.type() instanceof Scalar
            ? CodeBlock.of("$1L + other.$1L", component.name())
            : CodeBlock.of(
                "$1T.of($2T.lookup(), $3S, $3L, other.$3L)",
                TypeNames.runtime("Sums"),
                MethodHandles.class,
                component.name()));
    return MethodSpec.methodBuilder("add")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(name)
        .addParameter(name, "other")
        .addStatement("return new $T($L)", name, Code.commas(sums))
        .build();
  }

  /** Adds a field for each component, and the constructor that takes them. */
  static TypeSpec.Builder withFields(TypeSpec.Builder type, List<Component> components) {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
    for (Component component : components) {
      TypeName componentType = TypeNames.of(component.type());
      type.addField(componentType, component.name(), Modifier.PRIVATE, Modifier.FINAL);
      constructor
          .addParameter(componentType, component.name())
          .addStatement("this.$1L = $1L", component.name());
    }
    return type.addMethod(constructor.build());
  }

  /** Makes a holder of the values that an entry yields. */
  static Function<List<CodeBlock>, Optional<CodeBlock>> constructor(ClassName name) {
    return values -> Optional.of(CodeBlock.of("new $T($L)", name, Code.commas(values)));
  }
}
