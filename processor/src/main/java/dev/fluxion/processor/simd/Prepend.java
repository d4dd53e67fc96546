package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Calls each stand-in in front of its share, which then runs only the iterations that are left. A
 * backward sweep does the same in the other order, and finds on the tape where the strips ended.
 */
final class Prepend extends Rewriter {
  private final Map<Value, Placed> byIndex;

  /** A stand-in, with the record that links it to the other one of its group, if there is one. */
  private record Placed(StandIn standIn, @Nullable TapeRecord link) {}

  private Prepend(Procedure procedure, Map<Value, Placed> byIndex) {
    super(procedure);
    this.byIndex = byIndex;
  }

  static Program run(Program program, Collection<List<StandIn>> groups) {
    Map<Value, Placed> byIndex = new HashMap<>();
    List<Procedure> procedures = new ArrayList<>();
    for (List<StandIn> group : groups) {
      TapeRecord link = group.size() > 1 ? new TapeRecord() : null;
      for (StandIn standIn : group) {
        byIndex.put(standIn.share().loop().index(), new Placed(standIn, link));
        procedures.add(standIn.procedure());
      }
    }
    program
        .procedures()
        .forEach(p -> procedures.add(p.passive() ? p : new Prepend(p, byIndex).rewrite(p)));
    return program.with(procedures);
  }

  @Override
  protected void rewrite(Node node) {
    Placed placed = node.op() instanceof Control.For ? byIndex.get(new Loop(node).index()) : null;
    if (placed == null) {
      super.rewrite(node);
    } else if (placed.standIn().backward()) {
      backward(new Loop(node), placed.standIn(), Objects.requireNonNull(placed.link()));
    } else {
      forward(new Loop(node), placed.standIn(), placed.link());
    }
  }

  private void forward(Loop loop, StandIn standIn, @Nullable TapeRecord link) {
    Value cost = link == null && growsWithCost(standIn) ? standIn.share().cost() : none();
    List<Value> reached = Lists.map(loop.carried(), Value::fresh);
    Value rest = call(standIn, List.of(loop.from(), loop.to(), cost), loop.initial(), reached);
    builder.append(loop.node().withOperands(Lists.concat(List.of(rest, loop.to()), reached)));
    if (link != null) {
      builder.when(runs(loop), () -> builder.effect(new Op.Save(link), rest));
    }
  }

  private static boolean growsWithCost(StandIn standIn) {
    return standIn.loop().body().anyNode(node -> node.isTape() || node.is(Memory.NEW));
  }

  private void backward(Loop loop, StandIn standIn, TapeRecord link) {
    Value direction = Value.integer(Integer.signum(loop.step()));
    Value start = builder.subtract(loop.to(), direction);
    Value rest = builder
        .choose(runs(loop), () -> builder.value(new Op.Restore(link), Scalar.INT), () -> start)
        .suggestName("rest");
    List<Value> bounds = List.of(loop.from(), builder.add(rest, direction));
    List<Value> reached = Lists.map(loop.carried(), Value::fresh);
    builder.append(
        loop.node().withOperands(Lists.concat(bounds, loop.initial())).withResults(reached));
    call(standIn, List.of(start, rest, none()), reached, loop.node().results());
  }

  /** Only one of the sweeps may be under a test for an empty share, so that leaves no entry. */
  private Value runs(Loop loop) {
    return builder.compare(
        loop.step() > 0 ? Primitive.LESS : Primitive.GREATER, loop.from(), loop.to());
  }

  private Value call(StandIn standIn, List<Value> range, List<Value> initial, List<Value> results) {
    return builder
        .node(
            new Control.Call(standIn.procedure().id()),
            resolve(Lists.concat(range, Lists.concat(initial, standIn.captured()))),
            Lists.concat(List.of(Value.named(Scalar.INT, "rest")), results))
        .result();
  }

  private static Value none() {
    return Value.zero(Scalar.LONG);
  }
}
