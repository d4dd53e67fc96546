package dev.fluxion.processor.tensor;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.FlattenGuards;
import dev.fluxion.processor.simplify.ReplaceObjects;
import dev.fluxion.processor.simplify.Simplify;
import dev.fluxion.processor.simplify.SplitValues;
import dev.fluxion.processor.specialise.Scaffolding;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Brings all that the function for one element calls into line, and takes apart the objects that it makes. */
final class Flatten extends Cloner {
  private static final int MOST_NODES = 20_000;
  private static final int MOST_ROUNDS = 8;

  private final Program program;
  private final Set<Procedure.Id> underWay = new HashSet<>();
  private int nodes;

  private Flatten(Procedure function, Program program) {
    super(new Builder(function.origin(), Role.PRIMAL));
    this.program = program;
  }

  /** Throws {@link StaysOpen} if a call has to remain one. */
  static Procedure of(Procedure function, Program program) {
    Procedure flat = new Flatten(function, program).copy(function, function.id());
    Program simple = Simplify.run(Scaffolding.remove(new Program(flat, List.of(), Set.of())));
    for (int round = 0;
        round < MOST_ROUNDS && simple.entry().body().anyNode(Flatten::allocates);
        round++) {
      simple = Simplify.run(SplitValues.run(ReplaceObjects.run(FlattenGuards.run(simple))));
    }
    return simple.entry();
  }

  private static boolean allocates(Node node) {
    return node.op() instanceof ObjectOp.New || node.is(Memory.NEW) || node.is(Memory.LITERAL);
  }

  @Override
  protected void rewrite(Node node) {
    if (++nodes > MOST_NODES) {
      throw new StaysOpen("it has over " + MOST_NODES + " operations");
    } else if (node.op() instanceof Control.Call) {
      call(node, program.callee(node));
    } else if (node.isLoop()) {
      super.rewrite(unmarked(new Loop(node)));
    } else {
      super.rewrite(node);
    }
  }

  private void call(Node node, Procedure callee) {
    Procedure.Id id = callee.id();
    if (id.kind() == Procedure.Kind.GHOST) {
      replace(node.results(), Lists.map(node.results(), result -> Value.zero(result.type())));
    } else if (id.kind() == Procedure.Kind.RULED) {
      throw new StaysOpen("it calls " + id.method() + ", which has a rule");
    } else if (!underWay.add(id)) {
      throw new StaysOpen("it calls " + id.method() + ", which is recursive");
    } else {
      Lists.forEachPair(callee.parameters(), node.operands(), (parameter, argument) -> {
        replace(
            parameter,
            argument.suggestName(
                id.kind() == Procedure.Kind.LAMBDA && argument.type() == Scalar.INT
                    ? parameter.name()
                    : ""));
      });
      Lists.forEachPair(node.results(), splice(callee.body()), this::supersede);
      underWay.remove(id);
    }
  }

  /** An element is one thread's work, and its tape is short-lived. */
  private static Node unmarked(Loop loop) {
    if (loop.is(Rerun.Stage.FIXED_POINT)) {
      throw new StaysOpen("it has a @FixedPoint loop");
    }
    return loop.node()
        .withOp(loop.isCounted() ? Control.For.by(loop.step()) : new Control.While(false));
  }
}
