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
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where both sweeps of a branch stand in one region, as in the entry or in a term of a fused sum, has
 * the forward one yield the numbers that it would save. They then stay in variables.
 */
public final class BypassTape extends Rewriter {
  /** Each is a variable that lives from one sweep to the other. */
  private static final int MOST_NUMBERS = 32;

  private final Set<TapeRecord> bypassed = new HashSet<>();

  /** What stands for the entries of each record, in the region under construction. */
  private final Map<TapeRecord, List<Value>> entries = new HashMap<>();

  private BypassTape(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new BypassTape(procedure).rewrite(procedure));
  }

  @Override
  public Region rewrite(Region region) {
    Set<TapeRecord> saved = new HashSet<>();
    int numbers = 0;
    for (Node branch : Lists.filter(region.nodes(), node -> node.is(Control.IF))) {
      List<Node> ends = tapeNodesIn(branch);
      for (Node end : ends) {
        if (end.op() instanceof Op.Restore restore
            && saved.contains(restore.record())
            && end.results().stream().allMatch(value -> value.type() instanceof Scalar)
            && numbers + end.results().size() <= MOST_NUMBERS) {
          numbers += end.results().size();
          bypassed.add(restore.record());
        }
      }
      for (Node end : ends) {
        if (end.op() instanceof Op.Save save) {
          saved.add(save.record());
        }
      }
    }
    return super.rewrite(region);
  }

  /** Those that only branches stand around, so that they run at most once. */
  private static List<Node> tapeNodesIn(Node node) {
    if (!node.is(Control.IF)) {
      return node.isTape() ? List.of(node) : List.of();
    }
    return node.regions().stream()
        .flatMap(arm -> arm.nodes().stream())
        .flatMap(inner -> tapeNodesIn(inner).stream())
        .toList();
  }

  @Override
  protected void rewrite(Node node) {
    if (node.op() instanceof Op.Save save && bypassed.contains(save.record())) {
      entries.put(save.record(), node.operands());
    } else if (node.op() instanceof Op.Restore restore && bypassed.contains(restore.record())) {
      replace(node.results(), Maps.get(entries, restore.record()));
      bypassed.remove(restore.record());
    } else if (node.is(Control.IF)) {
      builder.append(yieldingEntries(node));
    } else {
      super.rewrite(node);
    }
  }

  /** The arm that does not save a record yields zeros, which nothing reads. */
  private Node yieldingEntries(Node branch) {
    List<Value> results = new ArrayList<>(branch.results());
    List<Region> arms = Lists.map(branch.regions(), this::rewrite);
    List<List<Value>> yields = Lists.map(arms, arm -> new ArrayList<>(arm.yields()));
    for (int arm = 0; arm < 2; arm++) {
      for (Node end : branch.region(arm).nodes().stream()
          .flatMap(node -> tapeNodesIn(node).stream())
          .toList()) {
        if (end.op() instanceof Op.Save save && bypassed.contains(save.record())) {
          List<Value> inside = Maps.get(entries, save.record());
          List<Value> outside = Lists.map(inside, Value::fresh);
          yields.get(arm).addAll(inside);
          yields.get(1 - arm).addAll(Lists.map(inside, value -> Value.zero(value.type())));
          results.addAll(outside);
          entries.put(save.record(), outside);
        }
      }
    }
    return branch
        .withRegions(
            List.of(arms.get(0).withYields(yields.get(0)), arms.get(1).withYields(yields.get(1))))
        .withResults(results);
  }
}
