package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.TapeRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What some code does to the tape, apart from the entries that it both saves and restores.
 *
 * @param left the records that it saves for later code
 * @param taken the records that it restores from earlier code
 */
public record TapeUse(Set<TapeRecord> left, Set<TapeRecord> taken) {
  public static TapeUse of(Node outer) {
    List<Node> nodes = new ArrayList<>();
    outer.forEachNode(nodes::add);
    return of(nodes);
  }

  public static TapeUse of(Collection<Node> nodes) {
    Set<TapeRecord> left = new HashSet<>();
    Set<TapeRecord> taken = new HashSet<>();
    for (Node node : nodes) {
      if (node.op() instanceof Op.Save save) {
        left.add(save.record());
      } else if (node.op() instanceof Op.Restore restore) {
        taken.add(restore.record());
      }
    }
    List<TapeRecord> both = Lists.filter(left, taken::contains);
    both.forEach(left::remove);
    both.forEach(taken::remove);
    return new TapeUse(left, taken);
  }

  public boolean isBalanced() {
    return left.isEmpty() && taken.isEmpty();
  }

  public Set<TapeRecord> unmatched() {
    return new HashSet<>(Lists.concat(left, taken));
  }
}
