package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Puts the strips in the place of each stand-in, under the runtime's loop over them. */
final class Install extends Rewriter {
  private static final Value ZERO = Value.integer(0);

  private final Map<Procedure.Id, Strips> byId;
  private List<Value> open = new ArrayList<>();

  /**
   * The function for one strip, and then those that it calls.
   *
   * @param step that of the loop's forward sweep
   */
  record Strips(List<Procedure> procedures, int step, boolean backward) {}

  private Install(Procedure procedure, Map<Procedure.Id, Strips> byId) {
    super(procedure);
    this.byId = byId;
  }

  static Program run(Program program, Map<Procedure.Id, Strips> byId) {
    List<Procedure> procedures = new ArrayList<>();
    for (Procedure p : program.procedures()) {
      if (byId.containsKey(p.id())) {
        procedures.addAll(Maps.get(byId, p.id()).procedures());
      } else {
        procedures.add(p.passive() ? p : new Install(p, byId).rewrite(p));
      }
    }
    return program.with(procedures);
  }

  /** The ordinary loop is in the same region, and must have had its chance to throw. */
  @Override
  public Region rewrite(Region region) {
    List<Value> outer = open;
    open = new ArrayList<>();
    Region rewritten = builder.region(() -> {
      List<Value> yields = splice(region);
      if (!builder.hasThrown()) {
        open.forEach(strip -> builder.effect(StripRoutine.CLOSE, strip));
      }
      return yields;
    });
    open = outer;
    return rewritten;
  }

  @Override
  protected void rewrite(Node node) {
    Strips strips = node.op() instanceof Control.Call call ? byId.get(call.callee()) : null;
    if (strips == null) {
      super.rewrite(node);
      return;
    }
    List<Value> range = List.of(node.operand(0), node.operand(1), Value.integer(strips.step()));
    Value driver = (strips.backward()
            ? builder.value(StripRoutine.BACK, StripRoutine.STRIP, range)
            : builder.value(
                StripRoutine.OVER_LOOP,
                StripRoutine.STRIP,
                Lists.concat(range, List.of(node.operand(2)))))
        .suggestName("strips");
    open.add(driver);
    List<Value> results = Lists.from(node.results(), 1);
    List<Value> arguments = Lists.from(node.operands(), StandIn.RANGE);
    List<Value> totals = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      totals.add(builder
          .value(Memory.LITERAL, new ArrayType(results.get(i).type()), arguments.get(i))
          .suggestName(Totals.nameFor(results.get(i))));
    }
    builder.node(
        new Control.Fork(strips.procedures().get(0).id(), "inStrips"),
        Lists.concat(List.of(driver), Lists.concat(totals, Lists.from(arguments, totals.size()))),
        List.of());
    if (!strips.backward()) {
      builder.node(StripRoutine.REST, List.of(driver), List.of(node.result()));
    }
    Lists.forEachPair(
        totals,
        results,
        (total, result) -> builder.node(Memory.LOAD, List.of(total, ZERO), List.of(result)));
  }
}
