package dev.fluxion.processor.tape;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.LinearForm;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.Hoist;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where a loop reads one range of an array again in each iteration, as a product of a matrix and a
 * vector does, and the array is overwritten later, copies the range once before the loop. The
 * derivative's nodes read the copy, so nothing is stored for each iteration.
 */
public final class CopyAhead extends Rereading {
  private final Set<Value> partials = new HashSet<>();

  /** By the result of the read that each stands in for. */
  private final Map<Value, Copy> copies = new HashMap<>();

  private record Copy(Value copy, Loop reader) {}

  private CopyAhead(Procedure procedure, Heap heap, Writes writes, Set<Value> stable) {
    super(procedure, heap, writes, stable);
    procedure.body().forEachNode(node -> {
      if (isDerivative(node)) {
        partials.addAll(node.operands());
      }
    });
  }

  /** Rewrites a linearised program, and adds the reads that it makes to the {@code stable} ones. */
  public static Program run(Program program, Set<Value> stable) {
    if (!program.anyEmittedNode(CopyAhead::isNest)) {
      return program;
    }
    Heap heap = new Heap(program);
    Writes writes = new Writes(program, heap);
    return program.map(
        procedure -> new CopyAhead(procedure, heap, writes, stable).rewrite(procedure));
  }

  private static boolean isNest(Node node) {
    return node.isLoop() && new Loop(node).body().anyNode(Node::isLoop);
  }

  @Override
  protected void rewrite(Node node) {
    Loop loop = new Loop(node);
    if (loop.isPlainlyCounted()) {
      for (Node inner : loop.body().nodes()) {
        copyBefore(loop, Hoist.loopGuardedBy(inner, definitions).orElse(new Loop(inner)));
      }
    }
    super.rewrite(node);
    Copy ahead = node.is(Memory.LOAD) ? copies.get(node.result()) : null;
    if (ahead != null) {
      Loop reader = ahead.reader();
      Value again = builder.load(ahead.copy(), builder.subtract(reader.index(), reader.from()));
      stable.add(again);
      substitutes.put(node.result(), again.suggestName(node.result().name()));
    }
  }

  private void copyBefore(Loop outer, Loop inner) {
    if (!inner.node().is(Control.For.by(1))
        || inner.body().nodes().stream().noneMatch(this::wouldBeStored)) {
      return;
    }
    Map<Value, Node> inside = outer.body().definitions();
    Predicate<Value> varies = value -> inside.containsKey(value)
        || outer.node().parameters().contains(value)
        || inner.node().parameters().contains(value);
    LinearForm from = LinearForm.within(inner.from(), inside);
    LinearForm to = LinearForm.within(inner.to(), inside);
    for (Node load : Lists.filter(inner.body().nodes(), this::wouldBeStored)) {
      Value array = load.operand(0);
      LinearForm index = LinearForm.within(load.operand(1), inside);
      LinearForm offset = index.without(inner.index());
      if (index.factorOf(inner.index()) == 1
          && !varies.test(array)
          && Stream.of(from, to, offset)
              .flatMap(form -> form.terms().keySet().stream())
              .noneMatch(varies)
          && !writes.of(outer.node()).intersects(heap.pointsTo(array))) {
        Value first = from.addTo(builder, Value.integer(0));
        Value count = builder.subtract(to.addTo(builder, Value.integer(0)), first);
        Value copy = builder.apply(Routine.SNAPSHOT, array, offset.addTo(builder, first), count);
        copies.put(load.result(), new Copy(copy.suggestName(array.name() + "Copy"), inner));
      }
    }
  }

  private boolean wouldBeStored(Node node) {
    return isUnstableLoad(node)
        && node.result().type() == Scalar.DOUBLE
        && partials.contains(node.result());
  }
}
