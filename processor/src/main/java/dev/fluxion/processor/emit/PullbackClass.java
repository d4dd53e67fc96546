package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** Writes the class of one method's pullbacks, around the statements that apply one. */
final class PullbackClass {
  static final ClassName RECORDING = TypeNames.runtime("Recording");

  private PullbackClass() {}

  /**
   * Adds the class, whose constructor takes the value and the recording.
   *
   * @param apply sees these two as fields, and its parameter {@code seed}
   */
  static ClassName add(
      GeneratedClass target, Signature signature, Type seed, ClassName adjoints, CodeBlock apply) {
    ClassName name = target.name.nestedClass(
        target.typeNames.claim(Names.capitalised(signature.name()) + "Pullback"));
    Type result = Objects.requireNonNull(signature.result());
    target.mention(seed);
    TypeSpec.Builder type = TypeSpec.classBuilder(name)
        .addJavadoc(
            "One call of {@code $L}, kept for any number of seeds and threads.\n", signature.name())
        .addModifiers(ApiMethod.visibility(signature).toArray(Modifier[]::new))
        .addModifiers(Modifier.STATIC, Modifier.FINAL)
        .addSuperinterface(AutoCloseable.class);
    Holder.withFields(
        type,
        List.of(
            new Holder.Component("value", result, ""),
            new Holder.Component("recording", ObjectType.runtime("Recording"), "")));
    type.addMethod(method("value", "Returns what the original returned")
        .returns(TypeNames.of(result))
        .addStatement("recording.requireOpen()")
        .addStatement("return value")
        .build());
    MethodSpec.Builder applying = method(
            "apply", "Pulls the adjoint of the result back to the inputs")
        .addParameter(TypeNames.of(seed), "seed")
        .returns(adjoints);
    if (seed.isReference()) {
      applying.addStatement("$T.requireNonNull(seed, $S)", TypeNames.runtime("Arguments"), "seed");
    }
    type.addMethod(applying.addCode(apply).build());
    type.addMethod(method("close", "Frees what was kept. Any further use is an error")
        .addAnnotation(Override.class)
        .addStatement("recording.close()")
        .build());
    target.addType(type.build());
    return name;
  }

  private static MethodSpec.Builder method(String name, String summary) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("$L.\n", summary)
        .addModifiers(Modifier.PUBLIC);
  }
}
