package dev.fluxion.processor.tensor;

import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.Simplify;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** A formula that is being rebuilt, with one input for each of the host's values that it turns out to use. */
final class Inputs {
  private final Map<Value, Value> byOperand = new LinkedHashMap<>();

  /** What stands for one of the host's values within the formula. A constant number stands for itself. */
  Value of(Value operand, Value model) {
    return operand.isConstant() && !operand.type().isReference()
        ? operand
        : byOperand.computeIfAbsent(
            operand,
            unused -> model.fresh(operand.name().isEmpty() ? model.name() : operand.name()));
  }

  /** Gives a cloner the inputs of a launch's formula. */
  void bind(Cloner cloner, Formula formula, List<Value> operands) {
    Lists.forEachPair(
        formula.inputs(), operands, (input, operand) -> cloner.replace(input, of(operand, input)));
  }

  /** A launch with another body. It keeps an unused tensor, which has a say in the result's type and device. */
  Node relaunch(Node launch, Region body) {
    Formula formula = ((Launch) launch.op())
        .formula()
        .with(List.copyOf(byOperand.values()), body)
        .map(Simplify::run);
    Set<Value> used = formula.body().useCounts().keySet();
    IntPredicate stays = i -> used.contains(formula.inputs().get(i))
        || TensorClass.isTensor(formula.inputs().get(i));
    return launch
        .withOp(new Launch.Compute(formula.with(Lists.at(formula.inputs(), stays), formula.body())))
        .withOperands(Lists.concat(
            List.of(launch.operand(0)), Lists.at(List.copyOf(byOperand.keySet()), stays)));
  }
}
