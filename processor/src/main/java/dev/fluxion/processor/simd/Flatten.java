package dev.fluxion.processor.simd;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Copies a share with its callees inlined, and with tape records of its own. */
final class Flatten extends Cloner {
  /** Beyond this, the code would be too much for the JIT. */
  private static final int MOST_NODES = 2000;

  private static final int DEEPEST_PASSIVE_CALL = 7;

  private static final Library ABANDON = Library.runtime("Strip", "abandon");
  private static final Library TANH_SLOPE = Library.runtime("Partials", "tanh");

  private final Program program;
  private final Map<TapeRecord, TapeRecord> records;
  private final Deque<Procedure> callers = new ArrayDeque<>();
  private int size;

  /** Takes the new record for each old one, which the shares of a group have in common. */
  Flatten(Builder builder, Program program, Map<TapeRecord, TapeRecord> records) {
    super(builder);
    this.program = program;
    this.records = records;
  }

  /** The ordinary loop makes the user's exception, when it runs the same iterations again. */
  @Override
  public Region rewrite(Region region) {
    if (!region.alwaysThrows()) {
      return super.rewrite(region);
    }
    return builder.region(() -> {
      builder.effect(
          Control.THROW, builder.value(ABANDON, ObjectType.of("java.lang", "RuntimeException")));
      return Lists.map(region.yields(), value -> Value.zero(value.type()));
    });
  }

  @Override
  protected void rewrite(Node node) {
    if (++size > MOST_NODES) {
      throw new Declined("its body is too large");
    } else if (node.op() instanceof Control.Call && isInlined(program.callee(node))) {
      inline(node, program.callee(node));
    } else if (node.op() instanceof Op.Save save) {
      super.rewrite(node.withOp(new Op.Save(renewed(save.record()))));
    } else if (node.op() instanceof Op.Restore restore) {
      super.rewrite(node.withOp(new Op.Restore(renewed(restore.record()))));
    } else if (node.op() instanceof ObjectOp.Cast cast
        && !cast.checked()
        && node.result().type().equals(node.operand(0).type())) {
      replace(node.result(), node.operand(0));
    } else if (node.is(MathFunction.POW.op()) && node.operand(1).is(2)) {
      supersede(node.result(), builder.multiply(node.operand(0), node.operand(0)));
    } else if (node.is(TANH_SLOPE)) {
      supersede(node.result(), tanhSlope(node.operand(0), node.operand(1)));
    } else if (BulkLoops.covers(node)) {
      replace(node.results(), builder.as(node.role(), () -> BulkLoops.spell(node, builder)));
    } else {
      super.rewrite(node);
    }
  }

  private TapeRecord renewed(TapeRecord record) {
    return records.computeIfAbsent(record, old -> new TapeRecord());
  }

  /** The square of {@code sech x = exp(-|x|) (1 + |tanh x|)}, which needs no branch for the tails. */
  private Value tanhSlope(Value x, Value tanh) {
    Library abs = MathFunction.ABS.op();
    Value sech = builder.multiply(
        builder.apply(MathFunction.EXP.op(), builder.negate(builder.apply(abs, x))),
        builder.add(Value.number(x.type(), 1), builder.apply(abs, tanh)));
    return builder.multiply(sech, sech);
  }

  /** A passive method is called once for each lane, unless it has functions to run on SIMD. */
  private boolean isInlined(Procedure callee) {
    if (!callee.passive() || callers.stream().anyMatch(Procedure::passive)) {
      return true;
    }
    return canBeWritten(callee, new HashSet<>())
        && Reach.nodesUnder(List.of(callee.body()), program).stream().anyMatch(Kernels::isFunction);
  }

  /** Nothing has checked that generated code can name what a passive body uses. */
  private boolean canBeWritten(Procedure callee, Set<Procedure.Id> entered) {
    boolean can = callee.id().kind() == Procedure.Kind.METHOD
        && entered.add(callee.id())
        && entered.size() <= DEEPEST_PASSIVE_CALL
        && !callee.body().alwaysThrows()
        && callee.body().nodes().stream().allMatch(node -> canBeWritten(node, entered));
    entered.remove(callee.id());
    return can;
  }

  private boolean canBeWritten(Node node, Set<Procedure.Id> entered) {
    if (!node.results().stream().allMatch(result -> result.type().leaf() instanceof Scalar)) {
      return false;
    } else if (node.op() instanceof Control.Call) {
      return canBeWritten(program.callee(node), entered);
    } else if (node.op() instanceof Library library) {
      return library.owner().packageName().equals("java.lang")
          && library.function().filter(MathFunction::isMarker).isEmpty();
    } else if (node.op() instanceof ObjectOp.Get get) {
      return get.field().getter().parts().stream().noneMatch(Template.Obstacle.class::isInstance);
    }
    return (node.op() instanceof Primitive
            || node.op() instanceof Memory
            || node.is(Control.IF)
            || node.isLoop())
        && node.regions().stream()
            .filter(region -> !region.alwaysThrows())
            .flatMap(region -> region.nodes().stream())
            .allMatch(inner -> canBeWritten(inner, entered));
  }

  private void inline(Node call, Procedure callee) {
    if (callers.stream().anyMatch(caller -> caller.id().equals(callee.id()))) {
      throw new Declined("calls " + callee.id().method() + " recursively", call);
    }
    callers.push(callee);
    replace(callee.parameters(), call.operands());
    Lists.forEachPair(call.results(), splice(callee.body()), this::supersede);
    callers.pop();
  }
}
