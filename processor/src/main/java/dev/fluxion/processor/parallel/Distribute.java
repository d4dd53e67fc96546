package dev.fluxion.processor.parallel;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns each loop over workers into a {@link Control.Fork} of a function for one worker. */
public final class Distribute extends Rewriter {
  private final Procedure procedure;
  private final Context context;

  private record Context(
      Program program, Heap heap, Set<Control.Team> taped, List<Procedure> outlined) {}

  private Distribute(Procedure procedure, Context context) {
    super(procedure);
    this.procedure = procedure;
    this.context = context;
  }

  public static boolean hasWorkers(Program program) {
    return program.procedures().stream()
        .anyMatch(procedure -> procedure.body().anyNode(node -> new Loop(node).team() != null));
  }

  public static Program run(Program program) {
    if (!hasWorkers(program)) {
      return program;
    }
    Predicate<Node> pops = node -> node.op() instanceof Op.Restore || node.is(Routine.RELEASE);
    Set<Procedure.Id> popping = new CallGraph(program).reaching(pops);
    Predicate<Node> needsTape =
        pops.or(node -> node.op() instanceof Control.Call call && popping.contains(call.callee()));
    Set<Control.Team> taped = new HashSet<>();
    program.forEachNode(node -> {
      Loop loop = new Loop(node);
      if (loop.team() != null && loop.step() < 0 && node.anyNode(needsTape)) {
        taped.add(loop.team());
      }
    });
    Context context = new Context(program, new Heap(program), taped, new ArrayList<>());
    List<Procedure> rewritten = Lists.map(
        program.procedures(), p -> p.passive() ? p : new Distribute(p, context).rewrite(p));
    return program.with(Lists.concat(rewritten, context.outlined()));
  }

  @Override
  protected void rewrite(Node original) {
    Control.Team team = new Loop(original).team();
    Node node = withRewrittenRegions(original);
    if (team == null) {
      builder.append(node);
      return;
    }
    Loop loop = new Loop(node);
    boolean taped = context.taped().contains(team);
    if (loop.step() > 0) {
      fork(loop, loop.to(), taped ? "record" : "run", List.of());
      return;
    }
    SharedAdjoints adjoints = new SharedAdjoints(original, context.program(), context.heap());
    boolean worthwhile = loop.body().anyNode(Distribute::takesTime);
    Value workers = builder.add(loop.from(), Value.integer(1));
    if (worthwhile && !team.readsOthersElements() && adjoints.copiesSuffice()) {
      fork(loop, workers, taped ? "replay" : "run", resolve(adjoints.toCopy()));
    } else if (taped) {
      fork(loop, workers, "replayInTurn", List.of());
    } else {
      builder.append(node.withOp(Control.For.by(loop.step())));
    }
  }

  /** What is left of a worker's backward sweep after a fused sum is not worth a thread. */
  private static boolean takesTime(Node node) {
    return node.isLoop() || node.op() instanceof Control.Call;
  }

  /** What the loop carries are sums of adjoints. Each worker gets its own, as for the shadows. */
  private void fork(Loop loop, Value workers, String method, List<Value> shadows) {
    List<Value> sums = Partition.perWorker(loop.carried(), workers, builder);
    List<Value> copies = Partition.perWorker(shadows, workers, builder);
    Value worker = loop.index();
    Region body = builder.region(() -> {
      Rewriter share = new Rewriter(builder);
      loop.carried().forEach(sum -> share.replace(sum, Value.zero(sum.type())));
      Lists.forEachPair(
          shadows, copies, (shadow, all) -> share.replace(shadow, ownCopy(shadow, all, worker)));
      List<Value> totals = share.splice(loop.body());
      if (!builder.hasThrown()) {
        Lists.forEachPair(
            sums, totals, (all, total) -> builder.effect(Memory.STORE, all, worker, total));
      }
      return List.of();
    });
    List<Value> captured = List.copyOf(loop.withBody(body).captured());
    String what = loop.step() > 0
        ? "One worker's share of a parallel loop in"
        : "One worker's share of a backward loop in";
    Procedure.Id id = procedure.id().derived("Worker", what);
    Procedure function = procedure.with(id, Lists.concat(List.of(worker), captured), body);
    context.outlined().add(new Cloner(builder).copy(function, id));
    builder.node(new Control.Fork(id, method), Lists.concat(List.of(workers), captured), List.of());

    for (int i = 0; i < sums.size(); i++) {
      Value result = loop.node().results().get(i);
      replace(
          result, builder.reduce(sums.get(i), loop.initial().get(i), result.name(), builder::add));
    }
    Lists.forEachPair(
        shadows,
        copies,
        (shadow, all) -> builder.forEach(
            Control.For.by(1),
            "worker",
            Value.integer(1),
            workers,
            other -> builder.effect(Routine.ADD, shadow, builder.load(all, other))));
  }

  /** The first worker adds to the shadow itself. */
  private Value ownCopy(Value shadow, Value copies, Value worker) {
    Value own = builder.choose(
        builder.compare(Primitive.EQUAL, worker, Value.integer(0)),
        () -> shadow,
        () -> builder.apply(Routine.ZEROS_LIKE, shadow));
    builder.effect(Memory.STORE, copies, worker, own.suggestName(shadow.name() + "Own"));
    return own;
  }
}
