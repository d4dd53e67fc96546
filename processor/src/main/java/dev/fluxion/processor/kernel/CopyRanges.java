package dev.fluxion.processor.kernel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes out of the user's elementwise loops the stores that put on the tape what they have just
 * read, and copies each range at once beforehand. What remains is the loop as it was written, which
 * the JIT or {@link PrimalAxpy} may vectorise.
 */
public final class CopyRanges extends Rewriter {
  private final Heap heap;
  private final Set<Value> strips = new HashSet<>();

  /** A store to the tape, of an element that is read. */
  private record Copy(Node store, Node load, Lane from, Lane to) {}

  private CopyRanges(Procedure procedure, Heap heap) {
    super(procedure);
    this.heap = heap;
  }

  public static Program run(Program program) {
    Heap heap = new Heap(program);
    return program.map(procedure -> new CopyRanges(procedure, heap).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node original) {
    Node node = withRewrittenRegions(original);
    if (node.is(Routine.STRIP)) {
      strips.add(node.result());
    }
    if (!UseKernels.isUsersElementwiseLoop(node) || !split(new Loop(node))) {
      builder.append(node);
    }
  }

  /** Gives whether it did. It does only if that leaves the loop nothing to store on the tape. */
  private boolean split(Loop loop) {
    Map<Value, Node> definitions = loop.body().definitions();
    Map<Node, Lane> lanes = Lane.allOf(
            loop, node -> node.isPure() && node.op() instanceof Primitive)
        .orElseGet(HashMap::new);
    List<Copy> copies = new ArrayList<>();
    for (Node store : Lists.filter(lanes.keySet(), access -> strips.contains(access.operand(0)))) {
      Node load = definitions.get(store.lastOperand());
      if (!store.is(Memory.STORE) || load == null || !load.is(Memory.LOAD)) {
        return false;
      }
      copies.add(new Copy(store, load, Maps.get(lanes, load), Maps.get(lanes, store)));
    }
    copies.forEach(copy -> lanes.remove(copy.store()));
    Separation separation = new Separation(heap);
    if (copies.isEmpty()
        || !copies.stream().allMatch(copy -> readsOldElements(copy, lanes, separation))
        || !separation.isTestable()) {
      return false;
    }
    emit(loop, copies, separation);
    return true;
  }

  /** Whether a read comes before every write to its element, given that some lanes are apart. */
  private boolean readsOldElements(Copy copy, Map<Node, Lane> lanes, Separation separation) {
    List<Node> accesses = List.copyOf(lanes.keySet());
    for (Node write : Lists.filter(accesses, access -> access.op().writes())) {
      Lane target = Maps.get(lanes, write);
      boolean later = accesses.indexOf(write) > accesses.indexOf(copy.load());
      if (!later && target.equals(copy.from())) {
        return false;
      } else if (!later || !target.offset().equals(copy.from().offset())) {
        separation.require(target, copy.from());
      }
    }
    return true;
  }

  private void emit(Loop loop, List<Copy> copies, Separation separation) {
    Value count = loop.length(builder);
    Value lowest = loop.lowest(builder);
    List<Node> stores = Lists.map(copies, Copy::store);
    Node rest = loop.withBody(
        new Region(Lists.filter(loop.body().nodes(), node -> !stores.contains(node)), List.of()));
    Region split = builder.region(() -> {
      for (Copy copy : copies) {
        List<Value> ranges =
            Lists.concat(copy.from().from(lowest, builder), copy.to().from(lowest, builder));
        builder.node(Routine.COPY_RANGE, Lists.concat(ranges, List.of(count)), List.of());
      }
      return new Cloner(builder).splice(new Region(List.of(rest), List.of()));
    });
    Value apart = separation.test(Value.TRUE, count, builder);
    builder.branch(apart, split, new Region(List.of(loop.node()), List.of()), List.of());
  }
}
