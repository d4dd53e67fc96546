package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells the uses of maps from before the call that cannot be a cache's, whatever their keys are. */
final class LastingMaps {
  private final Program program;
  private final Provenance provenance;
  private final Set<Procedure.Id> entered = new HashSet<>();

  /** For each node that empties a map, the nodes that run only on a path on which it does too. */
  private final Map<Node, Set<Node>> clearances = new HashMap<>();

  LastingMaps(Program program) {
    this.program = program;
    provenance = new Provenance(program);
    Region body = program.entry().body();
    findClearances(body, body, false);
  }

  /** The branches of glue only choose among classes, and so are no conditions of the user's. */
  private void findClearances(Region region, Region arm, boolean inGlue) {
    for (Node node : region.nodes()) {
      if (node.is(Conduct.Trait.CLEARS)) {
        clearances.put(node, Reach.nodesUnder(List.of(arm), program));
      } else if (node.op() instanceof Control.Call call && entered.add(call.callee())) {
        findClearances(
            program.callee(node).body(), arm, call.callee().kind() == Procedure.Kind.GLUE);
      }
      boolean decides = node.is(Control.IF) && !inGlue;
      node.regions().forEach(inner -> findClearances(inner, decides ? inner : arm, inGlue));
    }
  }

  /** Whether every call that does a look-up also empties its map, before or after. */
  boolean isCleared(Node lookUp) {
    return clearances.entrySet().stream()
        .anyMatch(clearance -> clearance.getValue().contains(lookUp)
            && !provenance.areNamedApart(clearance.getKey().operand(0), lookUp.operand(0)));
  }

  /** Whether a node files under one of its map's own keys, and so adds no entry. */
  boolean onlyReplaces(Node filing) {
    Value key = filing.operand(1);
    return provenance
        .receiversOf(key, "next", "iterator", "keySet")
        .or(() -> provenance.receiversOf(key, "getKey", "next", "iterator", "entrySet"))
        .map(provenance::rootsOf)
        .equals(Optional.of(provenance.rootsOf(List.of(filing.operand(0)))));
  }
}
