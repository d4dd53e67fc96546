package dev.fluxion.processor.plain;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rewrites the functions of one derivative as {@link Plain} ones. */
final class Lowering {
  final boolean usesTable;

  private final Program program;
  private final Definitions definitions;
  private final boolean usesStacks;
  private final boolean keepsTeams;
  private final Stacks stacks;
  private final Table table;
  private final Map<Procedure.Id, Procedure.Id> ids = new HashMap<>();

  Lowering(Program program, boolean mayFork, Definitions definitions) {
    this.program = program;
    this.definitions = definitions;
    usesTable = program.anyEmittedNode(Table::serves);
    usesStacks = program.anyEmittedNode(Node::isTape);
    keepsTeams = mayFork && !usesTable && !usesStacks;
    stacks = new Stacks(definitions, program.entry().id());
    table = new Table(definitions, program);
  }

  /** Gives the identity of the new entry. */
  Procedure.Id run() {
    for (Procedure procedure : program.emitted()) {
      definitions.add(new Body(procedure).lower(procedure));
    }
    return idOf(program.entry().id());
  }

  private Procedure.Id idOf(Procedure.Id id) {
    return ids.computeIfAbsent(id, Procedure.Id::asMethod);
  }

  private final class Body extends Rewriter {
    private final Value shadows = Value.named(Plain.TABLE, "shadows");
    private Value tops = Value.zero(ObjectType.OBJECT);

    Body(Procedure procedure) {
      super(procedure);
    }

    Procedure lower(Procedure procedure) {
      boolean isEntry = procedure.id().equals(program.entry().id());
      Region body = builder.region(() -> {
        if (usesStacks) {
          tops = isEntry ? stacks.create(builder) : stacks.parameter();
        }
        return splice(procedure.body());
      });
      List<Value> parameters = Lists.concat(
          Lists.filter(state(), value -> !isEntry || value.equals(shadows)),
          procedure.parameters());
      return new Procedure(
          idOf(procedure.id()), parameters, body, procedure.origin(), Template.NONE, false);
    }

    /** What every function takes first, in the place of the tape. */
    private List<Value> state() {
      return Lists.at(List.of(shadows, tops), i -> i == 0 ? usesTable : usesStacks);
    }

    @Override
    protected void rewrite(Node original) {
      // A partial derivative is now a number that the forward sweep uses, like any of the user's.
      Node node = original.withRole(
          original.role() == Role.PRIMAL || (original.op() instanceof Library && original.isPure())
              ? Role.PRIMAL
              : Role.DERIVED);
      if (node.op() instanceof Control.Call) {
        call(node, program.callee(node));
      } else if (node.op() instanceof Op.Save save) {
        stacks.push(builder, tops, save.record(), node.operands());
      } else if (node.op() instanceof Op.Restore restore) {
        Lists.forEachPair(
            node.results(),
            stacks.pop(builder, tops, restore.record(), node.results()),
            this::supersede);
      } else if (node.op() instanceof ObjectOp.Accumulate sum) {
        Value shadow = node.operand(0);
        builder.effect(
            new ObjectOp.Put(sum.field()),
            shadow,
            builder.add(builder.get(sum.field(), List.of(shadow)), node.operand(1)));
      } else if (node.is(Steering.Open.FORWARD)) {
        Value table = usesTable ? shadows : Value.zero(Plain.TABLE);
        builder.append(node.withOp(Steering.Open.INNER)
            .withOperands(Lists.concat(node.operands(), List.of(table))));
      } else if (node.op() instanceof Steering.Cue cue) {
        builder.append(node.withOp(cue.asInner()));
      } else if (Table.serves(node)) {
        Lists.forEachPair(node.results(), table.lower(builder, shadows, node), this::supersede);
      } else if (node.op() instanceof Routine routine) {
        Lists.forEachPair(
            node.results(), new Routines(builder).lower(routine, node), this::supersede);
      } else {
        super.rewrite(node.isLoop() ? node.withOp(serial(new Loop(node))) : node);
      }
    }

    /** What was passive may not be at the next level, so it is linked anew from its source. */
    private void call(Node node, Procedure callee) {
      if (!callee.passive()) {
        builder.append(node.withOp(new Control.Call(idOf(callee.id())))
            .withOperands(Lists.concat(state(), node.operands())));
      } else if (callee.id().kind() == Procedure.Kind.GHOST && !node.results().isEmpty()) {
        replace(node.result(), Value.zero(node.result().type()));
      } else {
        builder.append(node.withOp(callee.id().source()));
      }
    }

    /** Parallel loops have been checked and shared out already. */
    private Op serial(Loop loop) {
      return loop.isCounted()
          ? new Control.For(loop.step(), false, keepsTeams ? loop.team() : null, markOf(loop))
          : new Control.While(false, markOf(loop));
    }

    /** Values and tangents together have a fixed point too. A tape that is spelt out is too much to rewind. */
    private Rerun markOf(Loop loop) {
      if (loop.is(Rerun.Stage.SETTLE)) {
        return Rerun.FIXED_POINT;
      }
      return loop.is(Rerun.Stage.CHECKPOINT) && !usesStacks ? loop.rerun() : Rerun.NONE;
    }
  }
}
