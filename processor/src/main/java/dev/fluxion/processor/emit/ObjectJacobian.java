package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import java.util.List;
import java.util.ArrayList;

/** Writes {@code fJacobian} for a method with inputs that hold objects: one reverse pass for each output. */
final class ObjectJacobian {
  private ObjectJacobian() {}

  /**
   * Adds the method.
   *
   * @param row the method that takes the arguments and a seed, and gives a {@code gradient}
   */
  static void add(GeneratedClass target, Derivation derivation, DerivativeTypes types, String row, ClassName gradient) {
    Signature signature = derivation.signature();
    String original = "{@code " + derivation.reverse().entry().id().method() + "}";
    List<Holder.Component> components =
        JacobianMethods.components(signature, shape -> new ArrayType(types.of(shape)), "one for each output");
    ClassName holder = Holder.add(target, signature, "Jacobian", "The value and the Jacobian of " + original, components);
    ApiMethod method = new ApiMethod(derivation, target, "Jacobian", "Computes " + original + " and its Jacobian." + JacobianMethods.RERUNS);
    CodeBlock arguments = Code.commas(Lists.map(method.arguments, method::add));
    method.checkArguments();
    ClassName runtime = TypeNames.runtime("Reruns");
    String reruns = method.local("reruns");
    String value = method.local("value");
    String outputs = method.local("outputs");
    String output = method.local("output");
    String found = method.local("row");
    method.statement("$T $L = $L", runtime, reruns, JacobianCalls.reruns(derivation, method.arguments));
    method.statement("double[] $L = $LValue($L)", value, signature.name(), arguments);
    method.statement("int $L = $L.outputs($L)", outputs, reruns, value);

    List<CodeBlock> results = new ArrayList<>(List.of(CodeBlock.of("$L", value)));
    CodeBlock.Builder loop = CodeBlock.builder()
        .beginControlFlow("for (int $1L = 0; $1L < $2L; $1L++)", output, outputs)
        .add("$L.rewind();\n", reruns)
        .add("$T $L = $L($L,$W$T.unit($L, $L));\n", gradient, found, row, arguments, runtime, outputs, output)
        .add("$L = $L.accept($L.value());\n", value, reruns, found);
    for (Holder.Component input : Lists.from(components, 1)) {
      String name = method.local(input.name());
      Type type = input.type();
      method.statement("$T $L = new $T[$L]$L", TypeNames.of(type), name, TypeNames.of(type.leaf().erasure()), outputs, "[]".repeat(type.rank() - 1));
      loop.add("$L[$L] = $L.$L();\n", name, output, found, input.name());
      results.add(CodeBlock.of("$L", name));
    }
    method.code(loop.endControlFlow().build());
    method.finish(holder, "the value and the Jacobian", Holder.constructor(holder).apply(results).orElseThrow());
  }
}
