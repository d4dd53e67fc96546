package dev.fluxion.processor.tape;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Slice;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.Hoist;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Spares the tape the elements of a scratch array that one loop fills by a cheap formula and a later
 * loop reads. The array is overwritten before the backward sweep, but the formula's inputs are not,
 * so the derivative's nodes are given the formula in place of the read.
 */
public final class Refill extends Rereading {
  private static final int LONGEST_FORMULA = 5;

  private final Map<Value, Filling> filled = new HashMap<>();
  private final Map<Value, Loop> loops = new HashMap<>();

  /** A loop that has set each element in its range to a function of the index. */
  private record Filling(Loop loop, Slice formula) {}

  private Refill(Procedure procedure, Heap heap, Writes writes, Set<Value> stable) {
    super(procedure, heap, writes, stable);
  }

  /** Rewrites a linearised program, and adds the reads that it makes to the {@code stable} ones. */
  public static Program run(Program program, Heap heap, Set<Value> stable) {
    Writes writes = new Writes(program, heap);
    return program.map(procedure -> new Refill(procedure, heap, writes, stable).rewrite(procedure));
  }

  @Override
  public Region rewrite(Region region) {
    Set<Value> outer = new HashSet<>(filled.keySet());
    Region rewritten = super.rewrite(region);
    filled.keySet().retainAll(outer);
    return rewritten;
  }

  @Override
  protected void rewrite(Node node) {
    if (!filled.isEmpty()) {
      BitSet written = writes.of(node);
      filled.keySet().removeIf(array -> heap.pointsTo(array).intersects(written));
    }
    if (node.op() instanceof Control.For) {
      loops.put(new Loop(node).index(), new Loop(node));
    }
    super.rewrite(node);
    if (isUnstableLoad(node)) {
      useFormula(node);
    } else if (node.op() instanceof Control.For) {
      noteFillings(new Loop(node), List.of(), node);
    } else {
      Hoist.loopGuardedBy(node, definitions).ifPresent(loop -> {
        List<Node> arm = node.region(0).nodes();
        noteFillings(loop, arm.subList(0, arm.size() - 1), node);
      });
    }
  }

  private void noteFillings(Loop loop, List<Node> hoisted, Node whole) {
    List<Node> nodes = Lists.concat(hoisted, loop.body().nodes());
    for (Node store : loop.body().nodes()) {
      if (loop.step() == 1
          && isStoreAtIndex(store, loop)
          && whole.captured().contains(store.operand(0))) {
        BitSet array = heap.pointsTo(store.operand(0));
        Slice.of(
                store.lastOperand(),
                new Region(nodes, List.of()),
                this::isCheapToRepeat,
                LONGEST_FORMULA)
            .filter(formula -> Collections.disjoint(formula.inputs(), loop.carried()))
            .filter(unused -> nodes.stream()
                .allMatch(node -> node.equals(store) || !writes.of(node).intersects(array)))
            .ifPresent(formula -> filled.put(store.operand(0), new Filling(loop, formula)));
      }
    }
  }

  private static boolean isStoreAtIndex(Node node, Loop loop) {
    return node.is(Memory.STORE)
        && node.role() == Role.PRIMAL
        && node.operand(1).equals(loop.index())
        && node.lastOperand().type().isFloating();
  }

  private boolean isCheapToRepeat(Node node) {
    return node.is(Memory.LOAD) ? stable.contains(node.result()) : node.op() instanceof Primitive;
  }

  private void useFormula(Node load) {
    Value index = load.operand(1);
    Filling filling = filled.get(load.operand(0));
    Loop reader = loops.get(index);
    if (filling == null
        || reader == null
        || reader.step() < 0
        || !reader.from().equals(filling.loop().from())
        || !reader.to().equals(filling.loop().to())) {
      return;
    }
    Region formula = builder.region(() -> List.of(
        filling.formula().repeat(builder, v -> v.equals(filling.loop().index()) ? index : v)));
    for (Node node : formula.nodes()) {
      stable.add(builder.append(node).result());
    }
    substitutes.put(
        load.result(), formula.yields().get(0).suggestHint(load.result().label()));
  }
}
