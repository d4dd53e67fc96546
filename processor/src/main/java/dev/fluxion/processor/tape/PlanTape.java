package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes off the tape whatever the backward sweep has in scope or can cheaply compute again. Runs
 * straight after transposition, while every region still has its {@link TapeRecord}.
 */
public final class PlanTape extends Rewriter {
  private final Map<TapeRecord, Plan> plans;
  private final Map<TapeRecord, Node> saves;

  /** The backward sweep's own copy of each forward value that it has restored or recomputed. */
  private final Map<Value, Value> copies = new HashMap<>();

  private final Set<Node> recomputed = new HashSet<>();

  private PlanTape(Procedure procedure, Map<TapeRecord, Plan> plans, Map<TapeRecord, Node> saves) {
    super(procedure);
    this.plans = plans;
    this.saves = saves;
  }

  /**
   * Plans a program's tape.
   *
   * @param stable the results of the reads that may be repeated; see {@link StableReads}
   * @param runOnce the nodes that must not be repeated in any case
   */
  public static Program run(Program program, Set<Value> stable, Predicate<Node> runOnce) {
    Planner planner = new Planner(node -> !runOnce.test(node)
        && (node.isRead() ? stable.contains(node.result()) : node.isRepeatable()));
    program.procedures().forEach(p -> planner.plan(p.body(), p.parameters(), null));
    return program.map(p -> new PlanTape(p, planner.plans, planner.saves).rewrite(p));
  }

  /** Makes the plan of each region of the forward sweep, innermost first. */
  private static final class Planner {
    final Map<TapeRecord, Plan> plans = new HashMap<>();
    final Map<TapeRecord, Node> saves = new HashMap<>();
    private final Predicate<Node> repeatable;

    Planner(Predicate<Node> repeatable) {
      this.repeatable = repeatable;
    }

    void plan(Region region, List<Value> parameters, @Nullable Plan parent) {

      Node save = region.nodes().stream()
          .filter(node -> node.op() instanceof Op.Save)
          .findFirst()
          .orElse(null);
      Plan plan = parent;
      if (save != null) {
        TapeRecord record = ((Op.Save) save.op()).record();

        plan = new Plan(record, region, parameters, parent, repeatable);
        plans.put(record, plan);
        saves.put(record, save);
        save.operands().forEach(plan::need);
      }
      for (Node node : region.nodes()) {
        for (Region inner : node.regions()) {
          plan(inner, node.parameters(), plan);
        }
      }
      if (save != null) {
        Objects.requireNonNull(plan).decide();
      }
    }
  }

  @Override
  protected void rewrite(Node node) {
    if (node.op() instanceof Op.Save save) {
      if (!save.record().isAdjacent()) {
        builder.append(node.withOperands(Maps.get(plans, save.record()).stored));
      }
    } else if (node.op() instanceof Op.Restore restore) {
      Plan plan = Maps.get(plans, restore.record());
      restore(node, plan);
      List<Value> wanted = Maps.get(saves, restore.record()).operands();
      replace(node.results(), Lists.map(wanted, value -> copyOf(value, plan)));
    } else {
      super.rewrite(node);
    }
  }

  private void restore(Node node, Plan plan) {
    if (!plan.record.isAdjacent()) {
      List<Value> restored = Lists.map(plan.stored, Value::fresh);
      Lists.forEachPair(plan.stored, restored, copies::put);
      builder.append(node.withResults(restored));
    }
    List<Node> nodes =
        builder.collect(() -> plan.recomputed().forEach(original -> recompute(original, plan)));
    recomputed.addAll(nodes);
    nodes.forEach(builder::append);
  }

  private void recompute(Node original, Plan plan) {
    Cloner cloner = new Cloner(builder) {
      @Override
      protected void rewrite(Node node) {
        super.rewrite(node.withRole(Role.DERIVED));
      }
    };
    original.inputs().forEach(input -> cloner.replace(input, copyOf(input, plan)));
    Lists.forEachPair(
        original.results(),
        cloner.splice(new Region(List.of(original), original.results())),
        copies::put);
  }

  private Value copyOf(Value value, Plan plan) {
    return plan.homeOf(value)
        .map(home ->
            home.record.counterpart(value).orElseGet(() -> copies.getOrDefault(value, value)))
        .orElse(value);
  }

  /** Moves each recomputation down to the first adjoint that needs it, under that one's comment. */
  @Override
  public Region rewrite(Region region) {
    Region rewritten = super.rewrite(region);
    Map<Value, Node> waiting = new HashMap<>();
    List<Node> nodes = new ArrayList<>();
    for (Node node : rewritten.nodes()) {
      if (recomputed.contains(node)) {
        node.results().forEach(result -> waiting.put(result, node));
      } else {
        if (!waiting.isEmpty()) {
          node.inputs().forEach(input -> release(input, waiting, node.origin(), nodes));
        }
        nodes.add(node);
      }
    }
    return new Region(nodes, rewritten.yields());
  }

  private static void release(
      Value value, Map<Value, Node> waiting, Origin origin, List<Node> nodes) {
    Node node = waiting.get(value);
    if (node != null) {
      node.results().forEach(waiting::remove);
      node.inputs().forEach(input -> release(input, waiting, origin, nodes));
      nodes.add(node.withOrigin(origin));
    }
  }
}
