package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Moves each save from the end of its region up to where its values are known, so that they need
 * not be kept alive. It does not pass anything else that may use the tape.
 */
public final class SaveEarly extends Rewriter {

  private SaveEarly(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new SaveEarly(procedure).rewrite(procedure));
  }

  @Override
  public Region rewrite(Region region) {
    List<Node> nodes = new ArrayList<>(super.rewrite(region).nodes());
    if (nodes.isEmpty() || !(nodes.get(nodes.size() - 1).op() instanceof Op.Save)) {
      return new Region(nodes, region.yields());
    }
    Node save = nodes.remove(nodes.size() - 1);
    Set<Value> saved = new HashSet<>(save.operands());
    int position = nodes.size();
    while (position > 0 && canPass(nodes.get(position - 1), saved)) {
      position--;
    }
    nodes.add(position, save);
    return new Region(nodes, region.yields());
  }

  private static boolean canPass(Node node, Set<Value> saved) {
    return Collections.disjoint(saved, node.results())
        && !node.anyNode(inner -> inner.isTape() || inner.op() instanceof Control.Call);
  }
}
