package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.analysis.Slice;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A loop that looks for the greatest or least of some terms passes on the derivative of only one.
 * This has it note which, and computes that term again after it, for its derivative alone. The search
 * itself then needs no derivatives, no tape and no backward sweep.
 */
public final class FindWinners extends Rewriter {
  private static final int LONGEST_TERM = 200;

  private final Context context;

  private record Context(
      Program program,
      Activity activity,
      Writes writes,
      CallGraph calls,
      Set<Node> onWorkers,
      List<Procedure> copies) {}

  private FindWinners(Procedure procedure, Context context) {
    super(procedure);
    this.context = context;
  }

  public static Program run(Program program, Signature signature) {
    List<Region> shares = new ArrayList<>();
    List<Contest> contests = new ArrayList<>();
    program.forEachEmittedNode(node -> {
      contests.addAll(Contest.in(node));
      if (new Loop(node).team() != null) {
        shares.addAll(node.regions());
      }
    });
    if (contests.isEmpty()) {
      return program;
    }
    Activity activity = new Activity(program, signature);
    Context context = new Context(
        program,
        activity,
        new Writes(program, activity.heap()),
        new CallGraph(program),
        // Iterations that run side by side do best when they all do the same.
        Reach.nodesUnder(shares, program),
        new ArrayList<>());
    List<Procedure> rewritten = Lists.map(
        program.procedures(), p -> p.passive() ? p : new FindWinners(p, context).rewrite(p));
    return program.with(Lists.concat(rewritten, context.copies()));
  }

  @Override
  public Region rewrite(Region region) {
    return builder.region(() -> {
      region.nodes().forEach(this::search);
      return region.yields();
    });
  }

  /** Results keep their values, so no node needs its operands replaced. */
  private void search(Node node) {
    builder.at(node.origin());
    Map<Contest, Slice> terms = new LinkedHashMap<>();
    for (Contest contest : Contest.in(node)) {
      repeatableTerm(contest, new Loop(node)).ifPresent(term -> terms.put(contest, term));
    }
    if (terms.isEmpty()) {
      builder.append(withRewrittenRegions(node));
      return;
    }
    Loop loop = new Loop(node);
    List<Node> after = new ArrayList<>();
    for (Map.Entry<Contest, Slice> term : terms.entrySet()) {
      int position = term.getKey().position();
      loop = notingWinner(loop, term.getKey());
      Loop search = loop;
      after.addAll(builder.collect(
          () -> repeatWinner(search, position, term.getValue(), node.results().get(position))));
    }
    builder.append(loop.node());
    after.forEach(builder::append);
  }

  private Optional<Slice> repeatableTerm(Contest contest, Loop loop) {
    Heap heap = context.activity().heap();
    if (!context.activity().isActive(contest.term())
        || context.onWorkers().contains(loop.node())
        || heap.isGuarded(loop.node())) {
      return Optional.empty();
    }
    BitSet written = context.writes().of(loop.node());
    Predicate<Node> repeatable = node ->
        Reach.nodesUnder(List.of(new Region(List.of(node), List.of())), context.program()).stream()
            .allMatch(inner ->
                inner.isRead() ? !heap.accessedBy(inner).intersects(written) : hasNoEffect(inner));
    return Slice.of(contest.term(), loop.body(), repeatable, LONGEST_TERM)
        .filter(term -> Collections.disjoint(term.inputs(), loop.carried()));
  }

  private boolean hasNoEffect(Node node) {
    if (node.op() instanceof Control.Call call) {
      return !call.callee().kind().isSynthetic() && !context.calls().isRecursive(call.callee());
    }
    return node.isRepeatable() || node.is(Control.IF) || new Loop(node).isPlainlyCounted();
  }

  /** The loop, with a new value for its best, and carrying last the winner's index or else its bound. */
  private Loop notingWinner(Loop loop, Contest contest) {
    Value winner = Value.named(Scalar.INT, "winner");

    List<Value> results = Lists.concat(loop.node().results(), List.of(winner.fresh()));
    results.set(contest.position(), results.get(contest.position()).fresh());
    return new Loop(loop.with(
        Lists.concat(loop.initial(), List.of(loop.to())),
        Lists.concat(loop.carried(), List.of(winner)),
        contest.noting(loop.body(), loop.index(), winner, builder),
        results));
  }

  private void repeatWinner(Loop loop, int position, Slice term, Value best) {
    List<Value> results = loop.node().results();
    Value winner = results.get(results.size() - 1);
    Cloner cloner = new CallCloner(new HashMap<>());
    cloner.replace(loop.index(), winner);
    Value again = builder.choose(
        builder.compare(Primitive.NOT_EQUAL, winner, loop.to()),
        () -> cloner.splice(new Region(term.nodes(), List.of(term.result()))).get(0),
        () -> loop.initial().get(position));
    builder.node(
        MathFunction.ATTACH.op(),
        List.of(results.get(position), again.suggestName(best.name())),
        List.of(best));
  }

  /** Makes copies that cannot throw, as they have run before. Of callees too, which alone get derivatives. */
  private final class CallCloner extends Cloner {
    private final Map<Procedure.Id, Procedure.Id> copied;

    CallCloner(Map<Procedure.Id, Procedure.Id> copied) {
      super(FindWinners.this.builder);
      this.copied = copied;
    }

    @Override
    protected void rewrite(Node node) {
      boolean active =
          node.op() instanceof Control.Call && !context.program().callee(node).passive();
      Node copy =
          active ? node.withOp(new Control.Call(copyOf(context.program().callee(node)))) : node;
      super.rewrite(copy.withRole(Role.DERIVED));
    }

    private Procedure.Id copyOf(Procedure callee) {
      if (!copied.containsKey(callee.id())) {
        Procedure.Id id = callee.id().copy();
        copied.put(callee.id(), id);
        context.copies().add(new CallCloner(copied).copy(callee, id));
      }
      return Maps.get(copied, callee.id());
    }
  }
}
