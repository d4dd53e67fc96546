package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes the reverse-mode class: {@code f}, {@code fVjp} and {@code fValue} for each method. */
final class GradClass {
  private final GeneratedClass target;
  private final Derivation derivation;
  private final Signature signature;
  private final String original;

  private GradClass(GeneratedClass target, Derivation derivation) {
    this.target = target;
    this.derivation = derivation;
    signature = derivation.signature();
    original = "{@code " + derivation.reverse().entry().id().method() + "}";
  }

  static List<String> apiNames(Signature signature) {
    return List.of(signature.name(), signature.name() + "Vjp", signature.name() + "Value");
  }

  static void add(GeneratedClass target, Derivation derivation) {
    new GradClass(target, derivation).write();
  }

  private void write() {
    ClassName holder = Holder.add(
        target, signature, "Gradient", "The value and the adjoints of " + original, components());
    String sweeps = target.procedures.add(
        derivation.reverse(),
        signature,
        "Sweeps",
        "Runs " + original + " forwards, then its adjoint backwards",
        holder,
        Holder.constructor(holder));
    Type result = signature.result();
    if (result instanceof Scalar) {
      gradient(holder, sweeps, result);
    }
    vjp(holder, sweeps, result);
    value(result);
  }

  private List<Holder.Component> components() {
    List<Holder.Component> components = new ArrayList<>();
    if (signature.result() != null) {
      components.add(
          new Holder.Component("value", signature.result(), "what the original returns"));
    }
    NameScope names = new NameScope(List.of());
    for (Signature.Parameter input :
        Lists.filter(signature.parameters(), Signature.Parameter::active)) {
      String name = names.claim(Names.derivative(input.name()));
      components.add(new Holder.Component(
          name, input.type(), "the derivative by {@code " + input.name() + "}"));
    }
    return components;
  }

  private void gradient(ClassName holder, String sweeps, Type result) {
    ApiMethod method =
        new ApiMethod(derivation, target, "", "Computes " + original + " and its gradient.");
    List<CodeBlock> operands = new ArrayList<>();
    for (ApiMethod.Argument argument : method.arguments) {
      operands.add(method.add(argument));
      if (hasBuffer(argument)) {
        operands.add(
            CodeBlock.of("$T.zerosLike($L)", TypeNames.runtime("Shadows"), argument.name()));
      }
    }
    operands.add(CodeBlock.of("$L", Literals.of(Value.number(result, 1))));
    method.checkArguments();
    method.finish(
        holder,
        "the value and the gradient",
        CodeBlock.of("$L($L)", sweeps, Code.commas(operands)));
  }

  private void vjp(ClassName holder, String sweeps, @Nullable Type result) {
    ApiMethod method = new ApiMethod(
        derivation,
        target,
        "Vjp",
        "Computes " + original + " and pulls adjoints back to its inputs.");
    List<CodeBlock> operands = new ArrayList<>();
    for (ApiMethod.Argument argument : method.arguments) {
      operands.add(method.add(argument));
      if (hasBuffer(argument)) {
        String description = argument.use().written()
            ? "on entry the adjoint of its final contents, on return that of its initial ones"
            : "the buffer that its adjoint is added to";
        operands.add(method.addDerivative(argument, description, true));
      }
    }
    if (result != null) {
      operands.add(method.addSeed(result));
    }
    method.checkArguments();
    method.finish(
        holder,
        (result == null ? "" : "the value and ") + "the adjoints",
        CodeBlock.of("$L($L)", sweeps, Code.commas(operands)));
  }

  private static boolean hasBuffer(ApiMethod.Argument argument) {
    return argument.parameter().active() && argument.type().isArray();
  }

  private void value(@Nullable Type result) {
    Optional<Program> parallel = derivation.value();
    String summary = "Computes " + original
        + (parallel.isPresent() ? " alone, with its parallel loops on threads." : " alone.");
    ApiMethod method = new ApiMethod(derivation, target, "Value", summary);
    List<CodeBlock> operands = Lists.map(method.arguments, method::add);
    method.checkArguments();
    TypeName type = TypeNames.of(result);
    CodeBlock call = parallel
        .map(program -> target.procedures.add(
            program,
            signature,
            "OnThreads",
            "Runs " + original,
            type,
            values -> values.stream().findFirst()))
        .map(name -> CodeBlock.of("$L($L)", name, Code.commas(operands)))
        .orElseGet(() -> method.callOf(derivation.reverse().entry().original(), operands));
    method.finish(type, "what the original returns", call);
  }
}
