package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a loop that {@link Strips} would give one block of any size into segments of bounded length. Blocks then
 * fit in an array however long the loop is, and the earlier ones can spill.
 */
public final class Segments extends Rewriter {
  /** About how many numbers a segment saves. */
  private static final int BLOCK_LENGTH = 1 << 14;

  private static final Library COUNT = Library.runtime("Loops", "segments");
  private final StripLoops loops;

  /** How many iterations a segment has, by the records that both ends of a loop use. */
  private final Map<Set<TapeRecord>, Integer> lengths;

  private Segments(Procedure procedure, StripLoops loops, Map<Set<TapeRecord>, Integer> lengths) {
    super(procedure);
    this.loops = loops;
    this.lengths = lengths;
  }

  public static Program run(Program program) {
    StripLoops loops = new StripLoops(program);
    Set<Node> nested = new HashSet<>();
    Map<Set<TapeRecord>, Integer> lengths = new HashMap<>();
    Set<Node> ofEntry = new HashSet<>(program.entry().body().allNodes());
    program.forEachEmittedNode(node -> {
      if (node.isLoop() && !nested.contains(node)) {
        node.regions().forEach(region -> region.forEachNode(nested::add));
      }
      loops.endsOf(node).filter(StripLoops.Ends::areSaves).ifPresent(ends -> {
        Loop loop = new Loop(node);
        int length = BLOCK_LENGTH / ends.strips();
        // A loop over an array saves a small multiple of it, and may be too hot to bear the cost.
        boolean runsOnce = ofEntry.contains(node) && !nested.contains(node);
        if (loop.span() >= length && (runsOnce || !walksAnArray(loop))) {
          lengths.put(ends.records(), length);
        }
      });
    });
    return lengths.isEmpty()
        ? program
        : program.map(p -> new Segments(p, loops, lengths).rewrite(p));
  }

  /** Whether every iteration touches an element whose index moves with the loop's. */
  private static boolean walksAnArray(Loop loop) {
    Set<Value> moving = new HashSet<>(Set.of(loop.index()));
    for (Node node : loop.body().nodes()) {
      if (node.op() instanceof Memory access
          && access.isElementAccess()
          && moving.contains(node.operand(1))) {
        return true;
      } else if ((node.is(Primitive.ADD)
              || node.is(Primitive.SUBTRACT)
              || node.is(Primitive.MULTIPLY))
          && node.operands().stream().anyMatch(moving::contains)) {
        moving.add(node.result());
      }
    }
    return false;
  }

  @Override
  protected void rewrite(Node node) {
    Integer length = loops.endsOf(node).map(ends -> lengths.get(ends.records())).orElse(null);
    if (length == null) {
      super.rewrite(node);
    } else {
      cut(new Loop(withRewrittenRegions(node)), Value.integer(length));
    }
  }

  /** Both ends count their segments from the lowest index, so they agree on each one's length. */
  private void cut(Loop loop, Value length) {
    boolean up = loop.step() > 0;
    Value one = Value.integer(1);
    Value lowest = loop.lowest(builder);
    Value trips = builder.trips(loop);
    Value count = builder.value(COUNT, Scalar.INT, trips, length).suggestName("segments");
    List<Value> range = up
        ? List.of(Value.integer(0), count)
        : List.of(builder.subtract(count, one), Value.integer(-1));
    Value segment = Value.named(Scalar.INT, "segment");
    List<Value> carried = Lists.map(loop.carried(), Value::fresh);
    Region body = builder.region(() -> {
      Value skipped = builder.multiply(segment, length).suggestName("start");
      Value first = builder.add(lowest, skipped).suggestName("first");
      Value size = builder.apply(MathFunction.MIN.op(), length, builder.subtract(trips, skipped));
      Value bound = builder.add(first, size).suggestName("end");
      List<Value> own = up
          ? List.of(first, bound)
          : List.of(builder.subtract(bound, one), builder.subtract(first, one));
      Node inner = loop.node().withOperands(Lists.concat(own, carried));
      return builder.append(inner.withResults(Lists.map(carried, Value::fresh))).results();
    });
    builder.append(new Node(
        Control.For.by(loop.step()),
        Lists.concat(range, loop.initial()),
        loop.node().results(),
        Lists.concat(List.of(segment), carried),
        List.of(body),
        loop.node().role(),
        loop.node().origin()));
  }
}
