package dev.fluxion.processor.formula;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearise;
import dev.fluxion.processor.linearise.Linearised;
import dev.fluxion.processor.plain.Routines;
import dev.fluxion.processor.rule.Markers;
import dev.fluxion.processor.simplify.Simplify;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The forward mode of a formula, which is a formula in its turn. {@link Linearise} has the rules. */
public final class Tangent {
  private Tangent() {}

  /** Takes the formula's inputs, and then a tangent for each of the active ones. */
  public static Formula of(Formula formula, List<Integer> active) {
    Formula primal = Retrace.of(formula);
    Map<Value, Value> tangents = new LinkedHashMap<>();
    for (Value input : Lists.map(active, formula.inputs()::get)) {
      tangents.put(input, input.fresh(Names.derivative(input.name())));
    }
    Linearised linear = linearise(
        primal.with(Lists.concat(primal.inputs(), tangents.values()), primal.body()),
        read -> tangents.containsKey(read.operand(0)),
        (builder, read) -> {
          List<Value> operands = new ArrayList<>(read.operands());
          operands.set(0, Maps.get(tangents, read.operand(0)));
          return builder.value(read.op(), Scalar.DOUBLE, operands);
        });
    return NormalForm.simplified(new Formula(
        formula.name() + "Tangent",
        formula.origin(),
        formula.indices(),
        formula.isFlat(),
        Lists.concat(primal.inputs(), tangents.values()),
        ordinary(linear.program().entry())));
  }

  /**
   * Linearises by a number that each varied read is taken to grow with, at the rate of its tangent.
   * The entry yields the element's tangent alone.
   */
  static Linearised linearise(
      Formula formula, Predicate<Node> varied, BiFunction<Builder, Node, Value> tangentOf) {
    Value time = Value.of(Scalar.DOUBLE);
    Region marked = new Rewriter(new Builder(formula.origin(), Role.DERIVED)) {
      @Override
      protected void rewrite(Node node) {
        super.rewrite(node);
        if (node.op() instanceof TensorOp op && op.isRead() && varied.test(node)) {
          Value growth = builder.multiply(tangentOf.apply(builder, node), time);
          replace(node.result(), builder.apply(MathFunction.ATTACH.op(), node.result(), growth));
        }
      }
    }.rewrite(formula.body());
    Program program =
        formula.with(Lists.concat(formula.inputs(), List.of(time)), marked).asProgram();
    return Linearise.run(program, Signatures.of(program, Set.of(time)))
        .map(linear ->
            linear.map(entry -> withUnitLast(entry, Lists.from(entry.body().yields(), 1))))
        .map(linear -> Simplify.run(Markers.erase(linear, false)));
  }

  /** Sets a function's last parameter, which is a rate or a seed, to one, and has it yield other values. */
  public static Procedure withUnitLast(Procedure entry, List<Value> yields) {
    List<Value> parameters = entry.parameters();
    Rewriter unit = new Rewriter(entry);
    unit.replace(parameters.get(parameters.size() - 1), Value.number(Scalar.DOUBLE, 1));
    return entry.withBody(unit.rewrite(entry.body().withYields(yields)));
  }

  /** A linearised body as one that can be linearised again. */
  static Region ordinary(Procedure linear) {
    return new Rewriter(linear) {
      @Override
      protected void rewrite(Node node) {
        if (node.op() instanceof Routine routine) {
          replace(node.results(), new Routines(builder).lower(routine, node));
        } else {
          super.rewrite(node.role() == Role.LINEAR ? node.withRole(Role.DERIVED) : node);
        }
      }
    }.rewrite(linear.body());
  }
}
