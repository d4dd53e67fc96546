package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves an entry that the backward sweep reads in only one arm of a branch to that arm's record, so
 * that it is not stored when the other arm runs.
 */
public final class SinkSaves {
  /** Uses are counted for each branch of a region, which would be slow in a huge one. */
  private static final int LARGEST_REGION = 1000;

  private final Map<TapeRecord, Node> saves = new HashMap<>();

  /** For the record of an arm: that of the region around it, and which of its entries are known by then. */
  private final Map<TapeRecord, Surroundings> surroundings = new HashMap<>();

  private final Map<TapeRecord, List<Value>> alsoSaved = new HashMap<>();
  private final Map<TapeRecord, List<Value>> alsoRestored = new HashMap<>();
  private final Set<Value> moved = new HashSet<>();

  private record Surroundings(TapeRecord record, Set<Value> notYetKnown) {}

  private SinkSaves() {}

  /** Leaves the old entries unused, for {@code DeadCode} to remove. */
  public static Program run(Program program) {
    SinkSaves pass = new SinkSaves();
    List<Region> regions = Lists.map(program.procedures(), Procedure::body);
    program.forEachEmittedNode(node -> regions.addAll(node.regions()));
    regions.forEach(pass::noteForward);
    regions.forEach(pass::decideBackward);
    return pass.moved.isEmpty() ? program : program.map(pass::rewrite);
  }

  private void noteForward(Region region) {
    Set<Value> notYetKnown = new HashSet<>();
    TapeRecord record = null;
    for (Node node : Lists.reversed(region.nodes())) {
      if (node.op() instanceof Op.Save save) {
        record = save.record();
        saves.put(record, node);
      } else if (record != null) {
        Lists.filter(node.results(), Maps.get(saves, record).operands()::contains)
            .forEach(notYetKnown::add);
        for (Node inner : inArms(node)) {
          if (inner.op() instanceof Op.Save save) {
            surroundings.put(save.record(), new Surroundings(record, Set.copyOf(notYetKnown)));
          }
        }
      }
    }
  }

  private static List<Node> inArms(Node node) {
    return node.is(Control.IF)
        ? Lists.concat(node.region(0).nodes(), node.region(1).nodes())
        : List.of();
  }

  private void decideBackward(Region region) {
    Map<TapeRecord, Node> restores = new HashMap<>();
    for (Node node : region.nodes()) {
      if (node.op() instanceof Op.Restore restore) {
        restores.put(restore.record(), node);
      } else if (node.is(Control.IF) && !restores.isEmpty()) {
        node.regions().forEach(arm -> decideArm(arm, region, restores));
      }
    }
  }

  private void decideArm(Region arm, Region region, Map<TapeRecord, Node> restores) {
    if (arm.nodes().isEmpty() || !(arm.nodes().get(0).op() instanceof Op.Restore own)) {
      return;
    }
    Surroundings around = surroundings.get(own.record());
    if (around == null
        || !restores.containsKey(around.record())
        || region.size() > LARGEST_REGION) {
      return;
    }
    Map<Value, Integer> uses = region.useCounts();
    Map<Value, Integer> usesInArm = arm.useCounts();
    Lists.forEachPair(
        Maps.get(saves, around.record()).operands(),
        Maps.get(restores, around.record()).results(),
        (saved, restored) -> {
          if (usesInArm.containsKey(restored)
              && usesInArm.get(restored).equals(uses.get(restored))
              && !around.notYetKnown().contains(saved)) {
            Maps.add(alsoSaved, own.record(), saved);
            Maps.add(alsoRestored, own.record(), restored);
            moved.add(restored);
          }
        });
  }

  private Procedure rewrite(Procedure procedure) {
    return new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        if (node.op() instanceof Op.Save save) {
          builder.append(node.withOperands(
              Lists.concat(node.operands(), alsoSaved.getOrDefault(save.record(), List.of()))));
        } else if (node.op() instanceof Op.Restore restore) {
          List<Value> kept =
              Lists.map(node.results(), value -> moved.contains(value) ? value.fresh() : value);
          builder.append(node.withResults(
              Lists.concat(kept, alsoRestored.getOrDefault(restore.record(), List.of()))));
        } else {
          super.rewrite(node);
        }
      }
    }.rewrite(procedure);
  }
}
