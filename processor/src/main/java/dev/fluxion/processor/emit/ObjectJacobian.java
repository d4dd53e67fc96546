package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code fJacobian} for a method with inputs that hold objects: one use of a pullback for each output. */
final class ObjectJacobian {
  private ObjectJacobian() {}

  /** Takes the class in which a pullback gives adjoints. */
  static void add(
      GeneratedClass target, Derivation derivation, DerivativeTypes types, ClassName gradient) {
    Signature signature = derivation.signature();
    String name = derivation.method();
    String original = derivation.original();
    List<Holder.Component> components = JacobianMethods.denseComponents(signature, types::of);
    ClassName holder = Holder.add(
        target, signature, "Jacobian", "The value and the Jacobian of " + original, components);
    ApiMethod method = new ApiMethod(
        derivation,
        target,
        "Jacobian",
        "Computes " + original + " once, and its Jacobian row by row.");
    CodeBlock arguments = Code.commas(Lists.map(method.arguments, method::add));
    ClassName runtime = TypeNames.runtime("Reruns");
    String pullback = method.local("pullback");
    String value = method.local("value");
    String outputs = value + ".length";
    String output = method.local("output");
    String found = method.local("row");
    // A pullback holds only ordinary memory, so it need not be closed.
    method.statement("var $L = $LPullback($L)", pullback, signature.name(), arguments);
    method.statement(
        "double[] $L = $T.requireResult($L.value(), $L)",
        value,
        runtime,
        pullback,
        Code.text(name));

    List<CodeBlock> results = new ArrayList<>(List.of(CodeBlock.of("$L", value)));
    CodeBlock.Builder loop = CodeBlock.builder()
        .beginControlFlow("for (int $1L = 0; $1L < $2L; $1L++)", output, outputs)
        .add(
            "$T $L = $L.apply($T.unit($L, $L));\n",
            gradient,
            found,
            pullback,
            runtime,
            outputs,
            output);
    for (Holder.Component input : Lists.from(components, 1)) {
      String rows = method.local(input.name());
      Type type = input.type();
      method.statement(
          "$T $L = new $T[$L]$L",
          TypeNames.of(type),
          rows,
          TypeNames.of(type.leaf().erasure()),
          outputs,
          "[]".repeat(type.rank() - 1));
      loop.add("$L[$L] = $L.$L();\n", rows, output, found, input.name());
      results.add(CodeBlock.of("$L", rows));
    }
    method.code(loop.endControlFlow().build());
    method.finish(
        holder,
        "the value and the Jacobian",
        Holder.constructor(holder).apply(results).orElseThrow());
  }
}
