package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes the forward-mode class, with one method for each annotated one. */
final class JvpClass {
  private JvpClass() {}

  static void add(GeneratedClass target, Derivation derivation) {
    Signature signature = derivation.signature();
    String original = "{@code " + derivation.forward().entry().id().method() + "}";
    Type result = signature.result();
    TypeName returned = TypeName.VOID;
    Function<List<CodeBlock>, Optional<CodeBlock>> returning = values -> Optional.empty();
    if (result != null) {
      List<Holder.Component> components = List.of(
          new Holder.Component("value", result, "what the original returns"),
          new Holder.Component(
              "tangent", result, "the derivative of the value in the given direction"));
      ClassName holder = Holder.add(
          target, signature, "Tangent", "The value and the tangent of " + original, components);
      returned = holder;
      returning = Holder.constructor(holder);
    }
    String entry = target.procedures.add(
        derivation.forward(),
        signature,
        "Sweep",
        "Runs " + original + " with a tangent beside each active value",
        returned,
        returning);

    ApiMethod method = new ApiMethod(
        derivation, target, "", "Computes " + original + " and its derivative in one direction.");
    List<CodeBlock> operands = new ArrayList<>();
    for (ApiMethod.Argument argument : method.arguments) {
      operands.add(method.add(argument));
      if (argument.parameter().active()) {
        boolean written = argument.use().written();
        operands.add(method.addDerivative(
            argument,
            "its tangent" + (written ? ", which ends up matching its final contents" : ""),
            written));
      }
    }
    method.checkArguments();
    method.finish(
        returned,
        "the value and its tangent",
        CodeBlock.of("$L($L)", entry, Code.commas(operands)));
  }
}
