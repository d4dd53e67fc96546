package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the uses of maps from before the call that cannot be a cache's, whatever their keys are. */
final class LastingMaps {
  private final Program program;
  private final Provenance provenance;
  private final Map<Value, Node> definitions;
  private final Set<Procedure.Id> entered = new HashSet<>();

  /** For each node that empties a map, the nodes that run only on a path on which it does too. */
  private final Map<Node, Set<Node>> clearances = new HashMap<>();

  /**
   * A region that runs on some paths.
   *
   * @param skipsOnlyEmpty the map, if it is skipped only where that is empty or null
   */
  private record Arm(
      Region region,
      Optional<Value> skipsOnlyEmpty,
      @Nullable Arm outer) {}

  LastingMaps(Program program) {
    this.program = program;
    provenance = new Provenance(program);
    definitions = program.definitions();
    Region body = program.entry().body();
    findClearances(body, new Arm(body, Optional.empty(), null), false);
  }

  /** The branches of glue only choose among classes, and so are no conditions of the user's. */
  private void findClearances(Region region, Arm arm, boolean inGlue) {
    for (Node node : region.nodes()) {
      if (node.is(Conduct.Trait.CLEARS)) {
        clearances.put(node, Reach.nodesUnder(List.of(widest(arm, node.operand(0))), program));
      } else if (node.op() instanceof Control.Call call && entered.add(call.callee())) {
        findClearances(
            program.callee(node).body(), arm, call.callee().kind() == Procedure.Kind.GLUE);
      }
      boolean decides = node.is(Control.IF) && !inGlue;
      for (int i = 0; i < node.regions().size(); i++) {
        Region inner = node.region(i);
        findClearances(
            inner, decides ? new Arm(inner, emptyIf(node.operand(0), i > 0), arm) : arm, inGlue);
      }
    }
  }

  /** The outermost region in which a map is as good as cleared, if an arm clears it. */
  private Region widest(Arm arm, Value map) {
    Set<Object> roots = provenance.rootsOf(List.of(map));
    boolean isMoot = arm.skipsOnlyEmpty()
        .filter(tested -> provenance.rootsOf(List.of(tested)).equals(roots))
        .isPresent();
    return isMoot ? widest(Objects.requireNonNull(arm.outer()), map) : arm.region();
  }

  /** The map that is empty or null if a condition has some outcome. */
  private Optional<Value> emptyIf(Value condition, boolean holds) {
    Node test = definitions.get(condition);
    if (test == null) {
      return Optional.empty();
    } else if (test.is(Primitive.NOT)) {
      return emptyIf(test.operand(0), !holds);
    }
    boolean asksEmpty = test.op() instanceof Foreign foreign
        ? foreign.description().endsWith("Map.isEmpty")
        : test.op() instanceof Control.Call call && call.callee().method().endsWith("Map.isEmpty");
    boolean asksNull = test.is(holds ? Primitive.EQUAL : Primitive.NOT_EQUAL)
        && test.lastOperand().isNull();
    return (asksEmpty && holds) || asksNull ? Optional.of(test.operand(0)) : Optional.empty();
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
