package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Reserves the tape once for a loop of known length, and gives each saved number a strip of it. The
 * loop then only indexes an array. A push may have to call out for more room, which keeps the JIT
 * from optimising the loops around it, and the SIMD kernels need an array anyway.
 */
public final class Strips extends Rewriter {
  private final StripLoops loops;

  /** The strips of each record, by the position of the entry, in the loop being rewritten. */
  private final Map<TapeRecord, Map<Integer, Value>> offsets = new HashMap<>();

  private final Deque<Block> blocks = new ArrayDeque<>();

  private record Block(Value array, Value index) {}

  private Strips(Procedure procedure, StripLoops loops) {
    super(procedure);
    this.loops = loops;
  }

  public static Program run(Program program) {
    StripLoops loops = new StripLoops(program);
    return program.map(procedure -> new Strips(procedure, loops).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node node) {
    Optional<StripLoops.Ends> ends = loops.endsOf(node);
    if (ends.isPresent()) {
      blocks.push(reserve(new Loop(node), ends.get()));
      super.rewrite(node);
      blocks.pop();
      offsets.clear();
    } else if (node.isTape() && offsets.containsKey(new TapeEnd(node).record())) {
      transfer(new TapeEnd(node));
    } else {
      super.rewrite(node);
    }
  }

  private Block reserve(Loop loop, StripLoops.Ends ends) {
    Routine claim = ends.areSaves() ? Routine.RESERVE : Routine.RELEASE;
    Value count = loop.length(builder);
    Value start =
        builder.value(claim, Scalar.INT, count, Value.integer(ends.strips())).suggestHint("at");
    Value array = builder.value(Routine.STRIP, new ArrayType(Scalar.DOUBLE)).suggestName("saved");
    Value offset = builder.subtract(start, loop.lowest(builder));
    for (TapeEnd end : ends.all()) {
      Map<Integer, Value> own = new TreeMap<>();
      for (int position : end.numbers()) {
        String label = end.entries().get(position).label();
        own.put(position, offset.suggestName(label.isEmpty() ? "at" : label + "At"));
        offset = builder.add(offset, count);
      }
      offsets.put(end.record(), own);
    }
    return new Block(array, loop.index());
  }

  private void transfer(TapeEnd end) {
    Block block = blocks.element();
    Map<Integer, Value> strips = Maps.get(offsets, end.record());
    List<Value> others = Lists.at(end.entries(), position -> !strips.containsKey(position));
    if (!others.isEmpty()) {
      builder.append(
          end.saves() ? end.node().withOperands(others) : end.node().withResults(others));
    }
    strips.forEach((position, offset) -> {
      Value entry = end.entries().get(position);
      Value index = builder.add(offset, block.index());
      if (end.saves()) {
        builder.effect(Memory.STORE, block.array(), index, builder.convert(entry, Scalar.DOUBLE));
      } else if (entry.type() == Scalar.DOUBLE) {
        builder.node(Memory.LOAD, List.of(block.array(), index), List.of(entry));
      } else {
        builder.node(
            Primitive.CONVERT, List.of(builder.load(block.array(), index)), List.of(entry));
      }
    });
  }
}
