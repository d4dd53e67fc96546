package dev.fluxion.processor.jacobian;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.List;
import java.util.Set;

/**
 * Turns a linearised program into one that finds which inputs each output depends on. A tangent
 * becomes the label of a set of inputs: a sum is a union, and scaling changes nothing, not even by
 * zero. Each function takes the runtime's {@code IndexSets} last, and all run on one thread.
 */
final class PatternSearch extends Rewriter {
  /** What only moves tangents moves labels just as well. */
  private static final Set<Op> MOVES = Set.of(
      Primitive.CONVERT,
      Memory.LOAD,
      Memory.STORE,
      Memory.FILL,
      Memory.ARRAYCOPY,
      Routine.PERMUTE,
      Steering.Cue.WATCH_PAIR);

  private static final Set<Op> SCALINGS =
      Set.of(Primitive.NEGATE, Primitive.MULTIPLY, Primitive.TIMES, Primitive.OVER);

  private static final Foreign UNION = setsMethod("union", Conduct.of(Conduct.Trait.REPEATABLE));
  private static final Foreign MIX = setsMethod("mix", Conduct.of(Conduct.Trait.WRITES_ARRAYS));

  private final Linearised linear;
  private final Value sets = Value.named(ObjectType.runtime("IndexSets"), "sets");

  private PatternSearch(Procedure procedure, Linearised linear) {
    super(procedure);
    this.linear = linear;
  }

  static Program run(Linearised linear) {
    return linear.program().map(procedure -> {
      PatternSearch pass = new PatternSearch(procedure, linear);
      List<Value> parameters = Lists.concat(procedure.parameters(), List.of(pass.sets));
      return procedure.with(procedure.id(), parameters, pass.rewrite(procedure.body()));
    });
  }

  private static Foreign setsMethod(String name, Conduct conduct) {
    return new Foreign(
        Template.call(Template.TIGHT, name, 1, 3), conduct, "the search for a pattern");
  }

  @Override
  protected void rewrite(Node node) {
    if (node.op() instanceof Control.Call && !linear.program().callee(node).passive()) {
      builder.append(node.withOperands(Lists.concat(node.operands(), List.of(sets))));
    } else if (node.is(Steering.Open.FORWARD)) {
      builder.append(node.withOp(new Steering.Open("pattern"))
          .withOperands(Lists.concat(node.operands(), List.of(sets))));
    } else if (new Loop(node).is(Rerun.Stage.SETTLE)) {
      super.rewrite(node);
      for (Value tangent : Lists.filter(node.results(), linear::isTangent)) {
        Value label =
            builder.value(Steering.Cue.of("label"), Scalar.DOUBLE, new Loop(node).steersman());
        replace(tangent, builder.convert(label, tangent.type()));
      }
    } else if (node.op() instanceof Control.For loop) {
      super.rewrite(node.withOp(Control.For.by(loop.step())));
    } else if (node.role() != Role.LINEAR || node.op() instanceof Control || isMove(node.op())) {
      super.rewrite(node);
    } else {
      interpret(node);
    }
  }

  private static boolean isMove(Op op) {
    return MOVES.contains(op) || op instanceof ObjectOp.Get || op instanceof ObjectOp.Put;
  }

  /** A choice between two numbers, as in {@code max}, depends on both, so that the pattern holds either way. */
  private void interpret(Node node) {
    Value first = node.operand(0);
    Value last = node.lastOperand();
    if (node.is(Primitive.ADD) || node.is(Primitive.SUBTRACT) || node.is(Primitive.SELECT)) {
      supersede(node.result(), union(node.operand(node.operands().size() - 2), last));
    } else if (SCALINGS.contains(node.op()) || node.op() instanceof Library) {
      replace(
          node.result(), node.is(Primitive.MULTIPLY) || node.is(Primitive.TIMES) ? last : first);
    } else if (node.op() instanceof Memory op && op.isUpdate()) {
      builder.effect(
          Memory.STORE, first, node.operand(1), union(builder.load(first, node.operand(1)), last));
    } else if (node.op() instanceof ObjectOp.Accumulate sum) {
      builder.effect(
          new ObjectOp.Put(sum.field()),
          first,
          union(builder.get(sum.field(), List.of(first)), last));
    } else if (node.is(Routine.PUSH_FORWARD)) {
      builder.effect(MIX, sets, node.operand(1), last);
    } else {
      throw new IllegalStateException("no pattern for " + node);
    }
  }

  private Value union(Value a, Value b) {
    return builder.value(UNION, a.type(), sets, a, b);
  }
}
