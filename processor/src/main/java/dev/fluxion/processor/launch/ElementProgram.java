package dev.fluxion.processor.launch;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One element of a launch over flat arrays, for a device that gives each element a thread of its own.
 *
 * <p>The entry takes the indices, and then the parameters that {@code operands} describes. For a {@link
 * Launch.Compute} it yields the element. For a {@link Launch.Scatter} it takes the element's seed last, yields
 * nothing, and adds to the shadows. Its tape is then {@link Op.Save} and {@link Op.Restore} nodes, in stack order.
 */
public record ElementProgram(
    Formula formula, Program program, List<Value> indices, Map<Value, Operand> operands) {
  /** The element of a normal form. It relies on the {@link #checks} having been made. */
  public static ElementProgram of(Formula formula) {
    Builder builder = new Builder(formula.origin(), Role.DERIVED);
    List<Value> indices = Lists.map(formula.indices(), Value::fresh);
    Map<Value, Operand> operands = new LinkedHashMap<>();
    Region body = builder.region(() -> {
      Lowering lowering = new Lowering(formula, builder);
      operands.putAll(lowering.parameters());
      Builder.Built<EarlyChecks> early = builder.build(() -> new EarlyChecks(lowering, builder));
      Lists.filter(early.nodes(), Node::isPure).forEach(builder::append);
      return List.of(lowering.element(indices, early.result()::remains));
    });
    Program program = Lowering.function(formula, Lists.concat(indices, operands.keySet()), body);
    return new ElementProgram(formula, program, indices, operands);
  }

  /** The checks that need only shapes, if there are any. The host makes them, and so need not wait for the device. */
  public static Optional<KernelCode.Function> checks(
      Formula formula, UnaryOperator<Program> finish) {
    Builder builder = new Builder(formula.origin(), Role.DERIVED);
    Map<Value, Operand> operands = new LinkedHashMap<>();
    List<Node> nodes = builder.collect(() -> {
      Lowering lowering = new Lowering(formula, builder);
      operands.putAll(lowering.parameters());
      EarlyChecks unused = new EarlyChecks(lowering, builder);
    });
    return Optional.of(finish.apply(
            Lowering.function(formula, operands.keySet(), new Region(nodes, List.of()))))
        .filter(program -> program.entry().body().anyNode(Node::hasEffect))
        .map(program -> KernelCode.Function.of(program, operands));
  }

  /** The same element as another program. */
  public ElementProgram with(Program newProgram, Map<Value, Operand> newOperands) {
    return new ElementProgram(formula, newProgram, indices, newOperands);
  }

  /** The parameter that takes the seed, if this is a scatter's. */
  public Optional<Value> seed() {
    return program.entry().parameters().stream()
        .filter(parameter -> !indices.contains(parameter) && !operands.containsKey(parameter))
        .findFirst();
  }
}
