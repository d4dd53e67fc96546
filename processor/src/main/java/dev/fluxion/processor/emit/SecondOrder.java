package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.plain.Slope;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Writes {@code fHvp} and {@code fHessian} for a method of order 2. */
final class SecondOrder {
  private static final ClassName SHADOWS = TypeNames.runtime("Shadows");
  private static final ClassName SEED = TypeNames.runtime("Seed");
  private static final Type VECTOR = new ArrayType(Scalar.DOUBLE);

  private final GeneratedClass target;
  private final Converters converters;
  private final Derivation derivation;
  private final Derivation.Curvature curvature;
  private final Signature signature;
  private final Type result;
  private final String original;
  private final List<Signature.Parameter> inputs;
  private final boolean hasObjects;

  /** The value, then the derivative by each input, then the product for each. */
  private final List<Holder.Component> components;

  SecondOrder(
      GeneratedClass target,
      Converters converters,
      Derivation derivation,
      Derivation.Curvature curvature) {
    this.target = target;
    this.converters = converters;
    this.derivation = derivation.withUses(curvature.uses());
    this.curvature = curvature;
    signature = derivation.signature();
    result = Objects.requireNonNull(signature.result());
    original = derivation.original();
    inputs = Lists.filter(signature.parameters(), Signature.Parameter::active);
    hasObjects = inputs.stream().anyMatch(Signature.Parameter::holdsObjects);
    components = Lists.concat(
        Holder.Component.withValue(signature, converters.types()::of, "the derivative by %s"),
        Holder.Component.perInput(
            signature,
            "hv",
            converters.types()::of,
            "the Hessian times the direction, in the part that belongs to %s"));
  }

  void write() {
    ClassName product = Holder.addSummable(
        target,
        signature,
        "Hvp",
        "The value, the gradient and a Hessian-vector product of " + original,
        components);
    hvp(product);
    hessian(product);
  }

  private void hvp(ClassName holder) {
    ApiMethod method = new ApiMethod(
        derivation,
        target,
        "Hvp",
        "Computes " + original + ", its gradient, and its Hessian times a direction.");
    Map<ApiMethod.Argument, String> directions = new LinkedHashMap<>();
    for (ApiMethod.Argument argument : method.arguments) {
      method.add(argument);
      if (argument.parameter().active()) {
        directions.put(
            argument,
            method.addDerivative(
                argument,
                converters.types().of(argument.shape()),
                "its part of the direction",
                false));
      }
    }
    method.checkArguments();
    if (hasObjects && !Crossing.opensTape(derivation)) {
      method.openTape();
    }
    Crossing crossing = new Crossing(method, derivation, converters);
    String packed = method.local("directions");
    List<ApiMethod.Argument> objects =
        Lists.filter(directions.keySet(), argument -> argument.parameter().holdsObjects());
    if (hasObjects) {
      method.statement("$1T $2L = new $1T(tape)", TypeNames.runtime("Directions"), packed);
      objects.forEach(argument -> method.statement(
          "$L.add($L)",
          packed,
          Code.commas(Lists.concat(
              List.of(
                  CodeBlock.of("$L", directions.get(argument)),
                  Code.text(Maps.get(directions, argument))),
              crossing.describe(argument)))));
    }
    Iterator<Typed> swept =
        sweep(method, operands(method, crossing, directions, packed)).iterator();
    List<CodeBlock> values = new ArrayList<>(List.of(swept.next().block()));
    List<CodeBlock> products = new ArrayList<>();
    for (ApiMethod.Argument input : directions.keySet()) {
      int position = objects.indexOf(input);
      products.add(position < 0 ? swept.next().block() : crossing.gradient(input, null));
      values.add(
          position < 0
              ? swept.next().block()
              : Typed.of(ObjectType.OBJECT, "$L.gradient($L)", packed, position)
                  .as(converters.types().of(input.shape()))
                  .block());
    }
    method.finish(
        holder,
        "the value, the gradient and the product",
        Holder.constructor(holder).apply(Lists.concat(values, products)).orElseThrow());
  }

  private boolean handsTape() {
    return hasObjects || signature.returnsObjects();
  }

  /** Lays the arguments out as the reverse mode of a {@link Slope} takes them. */
  private List<CodeBlock> operands(
      ApiMethod method,
      Crossing crossing,
      Map<ApiMethod.Argument, String> directions,
      String packed) {
    List<CodeBlock> operands =
        new ArrayList<>(handsTape() ? List.of(CodeBlock.of("tape")) : List.of());
    List<CodeBlock> seeds = new ArrayList<>(List.of(crossing.unitSeed(result)));
    for (ApiMethod.Argument argument : method.arguments) {
      if (argument.parameter().holdsObjects()) {
        operands.addAll(
            List.of(argument.value().block(), crossing.shadow(argument).block()));
        seeds.addAll(
            argument.type().isArray() ? List.of(CodeBlock.of("$T.ZERO", SEED)) : List.of());
        continue;
      }
      for (String name : Stream.of(argument.name(), directions.get(argument))
          .filter(Objects::nonNull)
          .toList()) {
        operands.add(CodeBlock.of("$L", name));
        if (argument.parameter().active() && argument.type().isArray()) {
          operands.add(CodeBlock.of("$T.zerosLike($L)", SHADOWS, name));
        }
      }
    }
    if (hasObjects) {
      operands.addAll(
          List.of(CodeBlock.of("$L.shadows()", packed), CodeBlock.of("$L.adjoints()", packed)));
      seeds.add(CodeBlock.of("$T.ZERO", SEED));
    }
    return Lists.concat(operands, seeds);
  }

  /** Gives the value, and then for each input that is plain numbers, its product and its derivative. */
  private List<Typed> sweep(ApiMethod method, List<CodeBlock> operands) {
    List<Value> yields = curvature.slope().entry().body().yields();
    IntPredicate isNumbers = i -> i == 0 || yields.get(i).type().isDifferentiable();
    List<Holder.Component> kept = new ArrayList<>(components.subList(0, 1));
    for (int i = 1; i <= inputs.size(); i++) {
      kept.addAll(
          inputs.get(i - 1).holdsObjects()
              ? List.of()
              : List.of(components.get(inputs.size() + i), components.get(i)));
    }
    Outcome outcome = new Outcome(target, signature, kept);
    String sweeps = target.procedures.add(
        curvature.slope(),
        signature,
        "HvpSweeps",
        "Runs " + original + " with its tangents forwards, then the adjoint of both backwards",
        outcome.type(),
        values -> outcome.of(Lists.at(values, isNumbers)),
        handsTape());
    return outcome.receive(method, CodeBlock.of("$L($L)", sweeps, Code.commas(operands)));
  }

  private void hessian(ClassName product) {
    ClassName holder = Holder.addSummable(
        target,
        signature,
        "Hessian",
        "The value, the gradient and the Hessian of " + original,
        List.of(
            components.get(0),
            new Holder.Component(
                "gradient",
                VECTOR,
                "the derivative by each number of the inputs, in declaration order"),
            new Holder.Component(
                "hessian", new ArrayType(VECTOR), "the second derivative by each pair of those")));
    ApiMethod method = new ApiMethod(
        derivation,
        target,
        "Hessian",
        "Computes " + original
            + ", its gradient and its Hessian. The method runs once for each number of its inputs.");
    method.arguments.forEach(method::add);
    method.checkArguments();
    String rows = method.local("rows");
    method.statement("$1T $2L = new $1T()", TypeNames.runtime("HessianRows"), rows);
    List<CodeBlock> operands = new ArrayList<>();
    int position = 0;
    for (ApiMethod.Argument argument : method.arguments) {
      operands.add(argument.value().block());
      if (argument.parameter().holdsObjects()) {
        method.statement(
            "$L.input($L, $L, $L)",
            rows,
            converters.structures().of(argument.shape()),
            argument.name(),
            Code.text(argument.name()));
      } else if (argument.parameter().active()) {
        method.statement("$L.input($L)", rows, argument.name());
      }
      if (argument.parameter().active()) {
        operands.add(CodeBlock.of(
            "($T) $L.direction($L)",
            TypeNames.of(converters.types().of(argument.shape())),
            rows,
            position++));
      }
      if (argument.use().written() && argument.type().isArray()) {
        method.statement("$L.restores($L)", rows, argument.name());
      }
    }
    String row = method.local("row");
    List<CodeBlock> parts =
        Lists.map(components, component -> CodeBlock.of("$L.$L()", row, component.name()));
    method.statement("$T $L", product, row);
    method.statement(
        "do {\n$>$L = $LHvp($L);\n$<} while ($L.add($L))",
        row,
        signature.name(),
        Code.commas(operands),
        rows,
        Code.commas(parts));
    method.finish(
        holder,
        "the value, the gradient and the Hessian",
        CodeBlock.of("new $1T($2L.value(), $3L.gradient(), $3L.hessian())", holder, row, rows));
  }
}
