package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A flat scalar copy of a share, as a passive function. The passes that follow see through it what the
 * strips will read and write, and leave it alone.
 *
 * <p>It takes the loop's bounds, a cost, the initial values and what the loop captures. It gives the
 * index at which the ordinary loop takes over, and the carried values there.
 *
 * @param backward whether it retraces the strips of another
 */
record StandIn(Share share, Procedure procedure, List<Value> captured, boolean backward) {
  /** How many parameters come before the initial values. */
  static final int RANGE = 3;

  private static final int MOST_PARAMETERS = 100;

  /** Gives a forward share's stand-in first. */
  static List<StandIn> of(List<Share> group, Program program) {
    Share first = group.get(0);
    boolean alone = group.size() == 1 && first.tapeUse(program).isBalanced();
    if (!alone
        && (group.size() != 2
            || first.retraces(program)
            || !group.get(1).tapeUse(program).left().isEmpty()
            || group.get(1).loop().step() != -first.loop().step())) {
      throw Declined.unmirrored();
    }
    Map<TapeRecord, TapeRecord> records = new HashMap<>();
    return Lists.map(group, share -> of(share, program, records));
  }

  private static StandIn of(Share share, Program program, Map<TapeRecord, TapeRecord> records) {
    Loop loop = share.loop();
    List<Value> captured = List.copyOf(loop.node().captured());
    Value from = Value.named(Scalar.INT, "from");
    Value to = Value.named(Scalar.INT, "to");
    List<Value> initial = Lists.map(loop.carried(), Value::fresh);
    List<Value> copies = Lists.map(captured, Value::fresh);
    if (initial.size() + copies.size() > MOST_PARAMETERS) {
      throw new Declined("it uses too many variables");
    } else if (loop.body().alwaysThrows()) {
      throw new Declined("it always throws");
    }
    Flatten flatten = new Flatten(new Builder(share.origin(), Role.DERIVED), program, records);
    flatten.replace(captured, copies);
    Region body = flatten.rewrite(new Region(
        List.of(loop.node().withOperands(Lists.concat(List.of(from, to), initial))),
        Lists.concat(List.of(from), loop.node().results())));
    Procedure.Id id = share.home().id().derived("Strip", "One strip of a parallel loop in");
    List<Value> parameters =
        Lists.concat(List.of(from, to, Value.of(Scalar.LONG)), Lists.concat(initial, copies));
    return new StandIn(
        share,
        new Procedure(id, parameters, body, share.origin(), Template.NONE, true),
        captured,
        share.retraces(program));
  }

  Loop loop() {
    return new Loop(procedure.body().nodes().get(0));
  }

  /** Its parameters for the values in {@link #captured}. */
  List<Value> inputs() {
    return Lists.from(procedure.parameters(), RANGE + loop().carried().size());
  }
}
