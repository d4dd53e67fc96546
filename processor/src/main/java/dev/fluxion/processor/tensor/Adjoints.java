package dev.fluxion.processor.tensor;

import dev.fluxion.processor.formula.Adjoint;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorDerivative;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** The two ends of reverse mode for tensors: what the forward sweep keeps, and what the backward sweep runs. */
public final class Adjoints {
  private final Map<List<Object>, Adjoint> known = new HashMap<>();

  private final boolean solves;

  /** Unless it {@code solves} for indices, every adjoint is a scatter. */
  public Adjoints(boolean solves) {
    this.solves = solves;
  }

  static List<Integer> activeInputs(TensorDerivative step) {
    return Lists.map(step.active(), position -> position - 1);
  }

  private Adjoint of(TensorDerivative step, Formula formula) {
    return known.computeIfAbsent(
        List.of(formula, step.active()),
        unused -> solves
            ? Adjoint.of(formula, activeInputs(step))
            : Adjoint.byScatter(formula, activeInputs(step)));
  }

  /**
   * Before transposition, leaves each linear step only what its adjoint reads. A tensor that it reads gets a
   * handle of its own, which the user cannot close. Of any other it keeps the outline.
   */
  public Program keep(Program program) {
    return rewrite(program, (builder, node) -> {
      TensorDerivative push = (TensorDerivative) node.op();
      List<Value> kept = new ArrayList<>();
      if (push.of() instanceof Launch.Compute compute) {
        Set<Integer> read = of(push, compute.formula()).reads();
        for (Value input : Lists.from(push.primals(node), 1)) {
          Op keeping = read.contains(kept.size()) ? TensorOp.KEEP : TensorOp.OUTLINE_OF;
          kept.add(TensorClass.isTensor(input) ? builder.apply(keeping, input) : input);
        }
      }
      builder.append(node.withOperands(
          Lists.concat(Lists.concat(List.of(node.operand(0)), kept), push.shadows(node))));
    });
  }

  /** Whether the backward sweep must not repeat a node: it would keep a tensor alive, or find it closed. */
  public static boolean runsOnce(Node node) {
    return node.op() instanceof TensorOp || TensorClass.resolves(node);
  }

  /** After transposition, spells out each step. A result that nothing has used costs nothing. */
  public Program expand(Program program) {
    return rewrite(program, (builder, node) -> {
      Value seed = node.operand(0);
      if (seed.type().isArray()) {
        pullArray(builder, node);
        return;
      }
      Value isReached = builder.not(builder.value(TensorOp.IS_BLANK, Scalar.BOOLEAN, seed));
      builder.when(isReached, () -> {
        builder.runAs(Role.LINEAR, () -> pullTensor(builder, node));
        builder.effect(TensorOp.CLEAR, seed);
      });
    });
  }

  private static void pullArray(Builder builder, Node node) {
    Value term = TensorClass.vectorOf(builder, node.operand(0));
    builder.runAs(Role.LINEAR, () -> builder.effect(TensorOp.ABSORB, node.lastOperand(), term));
  }

  private void pullTensor(Builder builder, Node node) {
    TensorDerivative pull = (TensorDerivative) node.op();
    Value seed = node.operand(0);
    if (pull.of() instanceof Launch.Compute compute) {
      of(pull, compute.formula()).emit(builder, seed, pull.primals(node), pull.shadows(node));
    } else {
      builder.effect(
          pull.of() == TensorOp.OF ? TensorOp.ADD_TO : TensorOp.ABSORB, node.lastOperand(), seed);
    }
  }

  private static Program rewrite(Program program, BiConsumer<Builder, Node> step) {
    if (!TensorClass.isUsedIn(program)) {
      return program;
    }
    return program.map(procedure -> new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        if (node.op() instanceof TensorDerivative) {
          step.accept(builder, node);
        } else {
          super.rewrite(node);
        }
      }
    }.rewrite(procedure));
  }
}
