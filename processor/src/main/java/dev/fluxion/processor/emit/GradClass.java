package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.jacobian.JacobianPasses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the reverse-mode class: {@code f}, {@code fVjp} and {@code fValue} for each method. */
final class GradClass {
  private final GeneratedClass target;
  private final Converters converters;
  private final Derivation derivation;
  private final Signature signature;
  private final String original;
  private final List<Holder.Component> components;
  private final ClassName holder;

  /** What the sweeps give, if objects' derivatives have to be added to it. */
  private final @Nullable Outcome outcome;

  private final SweepMethods sweeps;

  private GradClass(GeneratedClass target, Converters converters, Derivation derivation) {
    this.target = target;
    this.converters = converters;
    this.derivation = derivation;
    signature = derivation.signature();
    original = derivation.original();
    components =
        Holder.Component.withValue(signature, converters.types()::of, "the derivative by %s");
    holder = Holder.addSummable(
        target, signature, "Gradient", "The value and the adjoints of " + original, components);
    outcome = signature.parameters().stream().anyMatch(Signature.Parameter::holdsObjects)
        ? new Outcome(target, signature, Lists.at(components, this::isSwept))
        : null;
    sweeps = SweepMethods.add(
        target,
        derivation,
        outcome == null ? holder : outcome.type(),
        outcome == null
            ? Holder.constructor(holder)
            : values -> outcome.of(Lists.at(values, this::isSwept)));
  }

  static List<String> apiNames(Signature signature) {
    return Lists.map(
        List.of("", "Vjp", "Pullback", "Value", "Jacobian", "SparseJacobian", "Hvp", "Hessian"),
        signature.name()::concat);
  }

  static void add(GeneratedClass target, Converters converters, Derivation derivation) {
    new GradClass(target, converters, derivation).write();
  }

  private void write() {
    Type result = signature.result();
    if (result != null && (Scalar.unboxed(result).isPresent() || result.equals(TensorOp.TENSOR))) {
      gradient(result);
    }
    vjp();
    if (result != null) {
      new PullbackMethod(
              target,
              converters,
              derivation,
              new PullbackMethod.Adjoints(sweeps, holder, components, outcome))
          .write();
    }
    value(result);
    derivation
        .curvature()
        .ifPresent(curvature -> new SecondOrder(target, converters, derivation, curvature).write());
    if (JacobianPasses.hasJacobian(signature)) {
      derivation
          .jacobian()
          .filter(passes -> !target.savesSpace)
          .ifPresentOrElse(
              passes -> new JacobianMethods(target, derivation, passes).write(),
              () -> ObjectJacobian.add(target, derivation, converters.types(), holder));
    }
  }

  /** Whether the sweeps give a component as it is: the value, or the derivative by plain numbers. */
  private boolean isSwept(int component) {
    return (component == 0 && signature.result() != null)
        || components.get(component).type().isDifferentiable();
  }

  private void gradient(Type result) {
    ApiMethod method =
        new ApiMethod(derivation, target, "", "Computes " + original + " and its gradient.");
    method.arguments.forEach(method::add);
    sweep(
        method,
        Map.of(),
        crossing -> List.of(crossing.unitSeed(result)),
        "the value and the gradient");
  }

  private void vjp() {
    ApiMethod method = new ApiMethod(
        derivation,
        target,
        "Vjp",
        "Computes " + original + " and pulls adjoints back to its inputs.");
    Map<ApiMethod.Argument, String> buffers = new HashMap<>();
    for (ApiMethod.Argument argument : method.arguments) {
      method.add(argument);
      if (EntryOperands.hasBuffer(argument)) {
        String description = argument.use().written()
            ? "on entry the adjoint of its final contents, on return that of its initial ones"
            : "the buffer that its adjoint is added to";
        Type type = converters.types().of(argument.shape());
        buffers.put(argument, method.addDerivative(argument, type, description, true));
      }
    }
    Shape result = signature.resultShape();
    if (result == null) {
      sweep(method, buffers, crossing -> List.of(), "the adjoints");
      return;
    }
    Typed seed = method.addSeed(converters.types().of(result));
    sweep(method, buffers, crossing -> List.of(crossing.seed(seed)), "the value and the adjoints");
  }

  /** Writes the body of a method. An array that has no buffer gets one of zeros. */
  private void sweep(
      ApiMethod method,
      Map<ApiMethod.Argument, String> buffers,
      Function<Crossing, List<CodeBlock>> seed,
      String description) {
    method.checkArguments();
    Crossing crossing = new Crossing(method, derivation, converters);
    EntryOperands entry = EntryOperands.of(method, crossing, buffers);
    List<CodeBlock> operands = Lists.concat(
        Crossing.opensTape(derivation) ? List.of(CodeBlock.of("tape")) : List.of(), entry.inputs());
    operands.addAll(seed.apply(crossing));
    CodeBlock call = CodeBlock.of(
        "$L($L)", sweeps.whole(), Code.commas(Lists.concat(operands, entry.finalSeeds())));
    if (outcome == null) {
      method.finish(holder, description, call);
      return;
    }
    Iterator<Typed> swept = outcome.receive(method, call).iterator();
    List<CodeBlock> values = new ArrayList<>();
    if (signature.result() != null) {
      values.add(swept.next().block());
    }
    for (ApiMethod.Argument input :
        Lists.filter(method.arguments, a -> a.parameter().active())) {
      values.add(
          input.parameter().holdsObjects()
              ? crossing.gradient(input, buffers.get(input))
              : swept.next().block());
    }
    method.finish(holder, description, Holder.constructor(holder).apply(values).orElseThrow());
  }

  private void value(@Nullable Type result) {
    Optional<Program> parallel = derivation.value();
    String summary = "Computes " + original
        + (parallel.isPresent() ? " alone, by its compiled loops and kernels." : " alone.");
    ApiMethod method = new ApiMethod(derivation, target, "Value", summary);
    List<CodeBlock> operands = Lists.map(method.arguments, method::add);
    method.checkArguments();
    parallel.ifPresent(program -> method.checkOverlaps(false));
    TypeName type = TypeNames.of(result);
    CodeBlock call = parallel
        .map(program -> target.procedures.add(
            program,
            signature,
            "OnThreads",
            "Runs " + original,
            type,
            values -> values.stream().findFirst(),
            false))
        .map(name -> CodeBlock.of("$L($L)", name, Code.commas(operands)))
        .orElseGet(() -> method.callOf(derivation.reverse().entry().original(), operands));
    method.finish(type, "what the original returns", call);
  }
}
