package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.TapeRecord;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks that the tape is still a stack when lanes share it. One iteration takes one arm of a branch, but
 * a strip may take both, and then has to retrace them in the other order.
 */
final class TapeOrder {
  private final Deque<Entry> stack = new ArrayDeque<>();
  private final Set<TapeRecord> saved = new HashSet<>();
  private final Set<Node> exchanged = new HashSet<>();

  private record Entry(TapeRecord record, int loops) {}

  TapeOrder(List<Draft> drafts) {
    drafts.forEach(draft -> walk(draft.body(), 0));
    require(stack.isEmpty());
  }

  /** The positions of a branch's arms, in the order in which they must run. */
  List<Integer> arms(Node branch) {
    return exchanged.contains(branch) ? List.of(1, 0) : List.of(0, 1);
  }

  private void walk(Region region, int loops) {
    for (Node node : region.nodes()) {
      if (node.op() instanceof Op.Save save) {
        require(saved.add(save.record()));
        stack.push(new Entry(save.record(), loops));
      } else if (node.op() instanceof Op.Restore restore) {
        require(new Entry(restore.record(), loops).equals(stack.poll()));
      } else if (node.is(Control.IF)) {
        if (node.region(1).anyNode(this::restoresTop)) {
          exchanged.add(node);
        }
        arms(node).forEach(arm -> walk(node.region(arm), loops));
      } else {
        node.regions().forEach(inner -> walk(inner, loops + 1));
      }
    }
  }

  private boolean restoresTop(Node node) {
    return !stack.isEmpty() && node.is(new Op.Restore(stack.element().record()));
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw Declined.unmirrored();
    }
  }
}
