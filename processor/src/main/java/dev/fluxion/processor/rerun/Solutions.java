package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import dev.fluxion.processor.simplify.DeadCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Readies the fixed points of a linearised program for transposition. The user's iterations lose their
 * tangents, so that they leave nothing on the tape. An iteration at the solution clears each shadow that it
 * makes, so that its backward sweep leaves them as it found them and can be repeated.
 */
public final class Solutions extends Rewriter {
  private final Linearised linear;
  private final Set<Value> cleared;

  private Solutions(Procedure procedure, Linearised linear, Set<Value> cleared) {
    super(procedure);
    this.linear = linear;
    this.cleared = cleared;
  }

  /** The place of some fixed point, if there is one. */
  public static Optional<Origin> anyIn(Program program) {
    return Marked.outermost(program, Rerun.Stage.SETTLE).stream()
        .map(marked -> marked.loop().node().origin())
        .findFirst();
  }

  public static Linearised run(Linearised original) {
    if (anyIn(original.program()).isEmpty()) {
      return original;
    }
    Linearised linear = original;
    while (!Marked.outermost(linear.program(), Rerun.Stage.SOLVE).isEmpty()) {
      Draft draft = new Draft(linear.program(), linear.derivatives());
      Marked.outermost(linear.program(), Rerun.Stage.SOLVE)
          .forEach(marked ->
              draft.expand(marked.loop(), builder -> unrecorded(marked.loop(), draft, builder)));
      linear = linear.map(unused -> draft.finish());
    }
    Set<Value> cleared = madeShadows(linear);
    return linear.map(
        program -> DeadCode.run(program.map(p -> new Solutions(p, original, cleared).rewrite(p))));
  }

  /** A variable that the loop has left as it was keeps its tangent. Each follows its value. */
  private static List<Value> unrecorded(Loop loop, Draft draft, Builder builder) {
    Replica replica =
        new Unrecorded(draft, "Solving", "On the way to a fixed point, the counterpart of", false);
    List<Value> results = new ArrayList<>(
        replica.copy(builder, List.of(), copy -> copy.repeat(loop.node())).results());
    for (int i = 0; i < results.size(); i++) {
      Value start = loop.initial().get(i);
      if (draft.isTangent(loop.carried().get(i))) {
        boolean comparable = i > 0
            && !start.isConstant()
            && results.get(i - 1).type().equals(start.type())
            && !draft.isTangent(loop.carried().get(i - 1));
        results.set(
            i,
            comparable
                ? keptIf(builder, loop.initial().get(i - 1), results.get(i - 1), start, draft)
                : start);
      }
    }
    return results;
  }

  private static Value keptIf(
      Builder builder, Value before, Value after, Value tangent, Draft draft) {
    Value same = builder.compare(Primitive.EQUAL, before, after);
    return draft.noted(
        builder.as(Role.LINEAR, () -> builder.select(same, tangent, Value.zero(tangent.type()))),
        tangent);
  }

  private static Set<Value> madeShadows(Linearised linear) {
    Program program = linear.program();
    List<Region> iterations = Lists.map(
        Marked.outermost(program, Rerun.Stage.SETTLE), marked -> marked.loop().body());
    Set<Node> unrecorded = Reach.nodesUnder(
        Lists.map(
            Lists.filter(program.procedures(), p -> !Linearised.hasSweeps(p)), Procedure::body),
        program);
    Set<Value> fresh = new HashSet<>();
    Set<Value> shadows = new HashSet<>();
    for (Node node :
        Lists.filter(Reach.nodesUnder(iterations, program), node -> !unrecorded.contains(node))) {
      if (node.is(Conduct.Trait.ALLOCATES)) {
        fresh.addAll(node.results());
      } else if (node.is(Memory.NEW)
          || node.op() instanceof ObjectOp.New
          || (node.is(Routine.FIND) && fresh.contains(node.operand(0)))) {
        shadows.addAll(Lists.filter(node.results(), linear::isShadow));
      }
    }
    return shadows;
  }

  @Override
  protected void rewrite(Node node) {
    super.rewrite(
        node.is(Steering.Open.FORWARD) ? node.withOp(new Steering.Open("reverse")) : node);
    if (node.results().size() != 1 || !cleared.contains(node.result())) {
      return;
    }
    if (node.op() instanceof ObjectOp.New made) {
      for (Field field :
          Lists.filter(made.of().shadowClass().fields(), field -> field.type().isFloating())) {
        builder.runAs(
            Role.LINEAR,
            () -> builder.effect(new ObjectOp.Put(field), node.result(), Value.zero(field.type())));
      }
    } else if (node.result().type().isDifferentiable()
        && (!node.is(Memory.NEW)
            || node.operands().size() == node.result().type().rank())) {
      clear(node.result());
    }
  }

  private void clear(Value shadow) {
    linear.derivatives().add(shadow);
    if (shadow.type().rank() == 1) {
      builder.runAs(
          Role.LINEAR,
          () -> builder.effect(Memory.FILL, shadow, Value.zero(shadow.type().element())));
    } else {
      builder.forEach(
          Control.For.by(1),
          "row",
          Value.integer(0),
          builder.length(shadow),
          row -> clear(builder.load(shadow, row)));
    }
  }
}
