package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes the forward-mode class, with one method for each annotated one. */
final class JvpClass {
  private final GeneratedClass target;
  private final Converters converters;
  private final Derivation derivation;
  private final Signature signature;
  private final String original;
  private final ApiMethod method;
  private final Map<ApiMethod.Argument, String> tangents = new LinkedHashMap<>();

  private JvpClass(GeneratedClass target, Converters converters, Derivation derivation) {
    this.target = target;
    this.converters = converters;
    this.derivation = derivation;
    signature = derivation.signature();
    original = derivation.original();
    method = new ApiMethod(
        derivation, target, "", "Computes " + original + " and its derivative in one direction.");
  }

  static void add(GeneratedClass target, Converters converters, Derivation derivation) {
    new JvpClass(target, converters, derivation).write();
  }

  private void write() {
    method.arguments.forEach(this::declare);
    method.checkArguments();
    Crossing crossing = new Crossing(method, derivation, converters);
    List<ApiMethod.Argument> objects =
        Lists.filter(method.arguments, a -> a.parameter().holdsObjects());
    objects.forEach(argument -> crossing.setTangent(argument, Maps.get(tangents, argument)));
    crossing.checkTargets();
    List<ApiMethod.Argument> written = Lists.filter(objects, a -> a.use().written());
    Runnable update = () -> written.forEach(a -> crossing.updateTangent(a, Maps.get(tangents, a)));

    Shape result = signature.resultShape();
    if (result == null) {
      method.statement("$L", sweep(crossing, TypeName.VOID, values -> Optional.empty()));
      update.run();
      method.finish();
      return;
    }
    Holder.Component value = Holder.Component.value(result.type());
    Holder.Component tangent = new Holder.Component(
        "tangent",
        converters.types().of(result),
        "the derivative of the value in the given direction");
    ClassName holder = Holder.add(
        target,
        signature,
        "Tangent",
        "The value and the tangent of " + original,
        List.of(value, tangent));
    CodeBlock last;
    if (signature.returnsObjects()) {
      Holder.Component shadow =
          new Holder.Component("shadow", result.type().derivative(), "its shadow");
      Outcome outcome = new Outcome(target, signature, List.of(value, shadow));
      List<Typed> pair = outcome.receive(method, sweep(crossing, outcome.type(), outcome::of));
      last = CodeBlock.of(
          "new $T($L,$W$L)",
          holder,
          pair.get(0).block(),
          crossing.tangent(result, pair.get(0), pair.get(1)));
    } else {
      last = sweep(crossing, holder, Holder.constructor(holder));
    }
    if (!written.isEmpty()) {
      String name = method.local("result");
      method.statement("$T $L = $L", holder, name, last);
      update.run();
      last = CodeBlock.of("$L", name);
    }
    method.finish(holder, "the value and its tangent", last);
  }

  private void declare(ApiMethod.Argument argument) {
    method.add(argument);
    if (argument.parameter().active()) {
      boolean written = argument.use().written();
      String description =
          "its tangent" + (written ? ", which ends up matching its final contents" : "");
      Type type = converters.types().of(argument.shape());
      tangents.put(argument, method.addDerivative(argument, type, description, written));
    }
  }

  /** Adds the linearised program, and gives its call. */
  private CodeBlock sweep(
      Crossing crossing,
      TypeName result,
      Function<List<CodeBlock>, Optional<CodeBlock>> returning) {
    boolean handed = Crossing.opensTape(derivation);
    String entry = target.procedures.add(
        derivation.forward(),
        signature,
        "Sweep",
        "Runs " + original + " with a tangent beside each active value",
        result,
        returning,
        handed);
    List<CodeBlock> operands = new ArrayList<>(handed ? List.of(CodeBlock.of("tape")) : List.of());
    for (ApiMethod.Argument argument : method.arguments) {
      operands.add(argument.value().block());
      if (argument.parameter().holdsObjects()) {
        operands.add(crossing.shadow(argument).block());
      } else if (argument.parameter().active()) {
        operands.add(CodeBlock.of("$L", tangents.get(argument)));
      }
    }
    return CodeBlock.of("$L($L)", entry, Code.commas(operands));
  }
}
