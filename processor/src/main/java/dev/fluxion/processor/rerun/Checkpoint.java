package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import dev.fluxion.processor.simplify.DeadCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;

/**
 * Replaces each checkpointed loop of a linearised program by two. The first runs the iterations without
 * their tangents, and takes snapshots. The second, which transposition moves to the backward sweep, goes
 * from a snapshot to each iteration in turn and runs that one with its tangents. The runtime's {@code
 * Checkpoints} decides where snapshots are taken.
 */
public final class Checkpoint {

  private static final Type LOGBOOK = ObjectType.runtime("Logbook");

  private final Draft draft;
  private final Builder builder;
  private final Marked marked;
  private final Loop loop;
  private final ReplayPlan plan;
  private final StepCopies copies;
  private final Value run = Value.named(Steering.CHECKPOINTS, "checkpoints");
  /** The log, if there is one. */
  private final List<Value> log;

  /** The loop's parameters that a snapshot holds. */
  private final List<Value> state;

  private final Map<Object, Steering.Channel> channels = new HashMap<>();

  private Checkpoint(Draft draft, Builder builder, Marked marked, ReplayPlan plan) {
    this.draft = draft;
    this.builder = builder;
    this.marked = marked;
    this.plan = plan;
    loop = marked.loop();
    copies = new StepCopies(draft, plan, marked);
    log = plan.loggedLines().isEmpty() ? List.of() : List.of(Value.named(LOGBOOK, "log"));
    state = Lists.filter(
        loop.node().parameters(), value -> plan.demand.has(value) && !draft.isTangent(value));
  }

  /**
   * An inner loop is replaced only in the copy of the outer one that has tangents.
   *
   * @param logged hears of each loop, and of the lines whose results it logs
   */
  public static Linearised run(Linearised original, BiConsumer<Origin, Set<Origin.Line>> logged) {
    Linearised linear = original;
    while (!Marked.outermost(linear.program(), Rerun.Stage.CHECKPOINT).isEmpty()) {
      linear = round(linear, logged);
    }
    return linear;
  }

  private static Linearised round(Linearised linear, BiConsumer<Origin, Set<Origin.Line>> logged) {
    Program program = linear.program();
    Heap heap = new Heap(program);
    Timeline timeline = new Timeline(program, heap);
    Draft draft = new Draft(program, linear.derivatives());
    for (Marked marked : Marked.outermost(program, Rerun.Stage.CHECKPOINT)) {
      Loop loop = marked.loop();
      if (!linear.isLinear(loop.node())
          || loop.body().alwaysThrows()
          || marked.runs(program, node -> new Loop(node).is(Rerun.Stage.REWIND))) {
        draft.unmark(loop);
      } else if (marked.isRecursive(program)) {
        draft.expand(loop, builder -> peeled(marked, draft, builder));
      } else {
        ReplayPlan plan = new ReplayPlan(linear, loop, heap, timeline);
        logged.accept(loop.node().origin(), plan.loggedLines());
        draft.expand(loop, builder -> new Checkpoint(draft, builder, marked, plan).emit());
      }
    }
    return linear.map(unused -> DeadCode.run(draft.finish()));
  }

  /** A copy of a loop in a recursive function, whose calls go to copies in which it has no mark. */
  private static List<Value> peeled(Marked marked, Draft draft, Builder builder) {
    Replica replica = new Recorded(draft, marked, "The counterpart of");
    Node copy = builder
        .build(
            () -> replica.copy(builder, List.of(), c -> c.repeat(marked.loop().node())))
        .result();
    return builder.append(new Loop(copy).with(marked.loop().rerun())).results();
  }

  private List<Value> emit() {
    Value steps = loop.isCounted() ? builder.trips(loop) : Value.integer(-1);
    builder.node(
        new Steering.Open("open"),
        List.of(
            plan.changing.shape(builder, Field::name),
            Value.integer(loop.rerun().snapshots()),
            steps),
        List.of(run));
    if (!log.isEmpty()) {
      builder.node(Steering.Cue.of("log"), List.of(run), log);
    }
    if (!plan.background.isEmpty()) {
      watch(plan.background, loop.carried(), loop.initial());
      builder.effect(
          Steering.Cue.of("background"), run, plan.background.shape(builder, Field::name));
    }
    List<Value> results = new ArrayList<>(firstSweep());
    if (plan.handsOver()) {
      watch(plan.changing, loop.carried(), results);
      cue("noteShadows");
    }
    cue("end");
    Iterator<Value> tangents = rewind().iterator();
    for (int i = 0; i < results.size(); i++) {
      results.set(i, draft.isTangent(loop.carried().get(i)) ? tangents.next() : results.get(i));
    }
    return results;
  }

  private List<Value> firstSweep() {
    Loop first = new Loop(builder
        .build(() -> copies.first().copy(builder, log, c -> c.repeat(loop.node())))
        .result());
    List<Value> current = Lists.at(
        first.node().parameters(), i -> state.contains(loop.node().parameters().get(i)));
    List<Node> prologue = builder.collect(() -> snapshotIf("beginStep", current));
    Region body =
        new Region(Lists.concat(prologue, first.body().nodes()), first.body().yields());
    return builder.append(first.withBody(body)).results();
  }

  private void snapshotIf(String due, List<Value> current) {
    builder.when(ask(due).suggestName("due"), () -> {
      watch(plan.changing, state, current);
      Value variables =
          builder.value(Steering.Cue.of("snapshot"), LOGBOOK, run).suggestName("snapshot");
      Lists.forEachPair(
          state,
          current,
          (model, value) -> builder.effect(new Steering.Keep(channelOf(model)), variables, value));
      plan.statics.forEach(field -> builder.effect(
          new Steering.Keep(channelOf(field)), variables, builder.get(field, List.of())));
    });
  }

  /** Gives the tangents of the loop's results. */
  private List<Value> rewind() {
    IntPredicate isTangent = i -> draft.isTangent(loop.carried().get(i));
    List<Value> models = Lists.at(loop.carried(), isTangent);
    List<Value> tangents = Lists.map(models, draft::like);
    Region test = builder.region(
        () -> List.of(builder.value(Steering.Cue.onTape("rewind"), Scalar.BOOLEAN, run)));
    Region body = builder.region(() -> {
      KeptStatics present = KeptStatics.read(plan.statics, builder);
      List<Value> before = advance(restore());
      if (plan.handsOver()) {
        watch(plan.changing, state, before);
        cue("noteShadows");
      }
      List<Value> after = step(
          copies.recording(), false, Lists.concat(state, models), Lists.concat(before, tangents));
      if (plan.handsOver()) {
        watch(plan.changing, state, after.subList(0, state.size()));
        cue("handOver");
      }
      present.putBack(builder);
      return Lists.from(after, state.size());
    });
    Control op = new Control.While(false, Rerun.REWIND);
    return noted(
        builder
            .loop(op, Lists.at(loop.initial(), isTangent), tangents, test, body)
            .results(),
        models);
  }

  private List<Value> restore() {
    Value variables =
        builder.value(Steering.Cue.of("restored"), LOGBOOK, run).suggestName("snapshot");
    List<Value> values = Lists.map(state, draft::like);
    Lists.forEachPair(
        state,
        values,
        (model, value) ->
            builder.node(new Steering.Take(channelOf(model)), List.of(variables), List.of(value)));
    for (Field field : plan.statics) {
      builder.effect(
          new ObjectOp.Put(field),
          builder.value(new Steering.Take(channelOf(field)), field.type(), variables));
    }
    return values;
  }

  /** Goes from a snapshot to the iteration that is to be reversed. */
  private List<Value> advance(List<Value> restored) {
    if (loop.isCounted() && loop.from().is(0) && loop.to().is(1)) {
      return restored;
    }
    List<Value> carried = Lists.map(state, draft::like);
    Region test = builder.region(() -> List.of(ask("advance")));
    Region body = builder.region(() -> {
      List<Value> next = step(copies.advancing(), true, state, carried);
      snapshotIf("isSnapshotDue", next);
      return next;
    });
    return noted(
        builder.loop(new Control.While(false), restored, carried, test, body).results(), state);
  }

  /** Calls one iteration as a function, from values of some of the loop's parameters to their next ones. */
  private List<Value> step(
      Replica replica, boolean unrecorded, List<Value> parameters, List<Value> values) {
    Region iteration = builder.region(() -> replica.copy(builder, log, copy -> {
      List<Value> all = loop.node().parameters();
      copy.replace(all, Lists.map(all, parameter -> Value.zero(parameter.type())));
      copy.replace(parameters, values);
      List<Value> yields = copy.splice(loop.body());
      return Lists.map(
          parameters,
          parameter -> loop.carried().contains(parameter)
              ? yields.get(loop.carried().indexOf(parameter))
              : builder.add(copy.resolve(parameter), Value.integer(loop.step())));
    }));
    Procedure.Id home = marked.home().id();
    String what = "one checkpointed step of";
    Procedure.Id id = unrecorded
        ? home.unrecorded("StepAgain", "The unrecorded replay of " + what)
        : home.derived("Step", what);
    return draft.call(builder, id, iteration, parameters);
  }

  /** Hands the runtime the roots of a walk, given the values that some of the loop's parameters have here. */
  private void watch(Routes routes, List<Value> parameters, List<Value> values) {
    routes.forEachRoot(
        builder,
        parameters,
        values,
        (root, value) -> builder.effect(
            Steering.Cue.of(draft.isDerivative(root) ? "watchShadow" : "watchValue"), run, value));
  }

  private List<Value> noted(List<Value> values, List<Value> models) {
    Lists.forEachPair(values, models, draft::noted);
    return values;
  }

  private void cue(String method) {
    builder.effect(Steering.Cue.of(method), run);
  }

  private Value ask(String method) {
    return builder.value(Steering.Cue.of(method), Scalar.BOOLEAN, run);
  }

  private Steering.Channel channelOf(Object variable) {
    return channels.computeIfAbsent(variable, unused -> new Steering.Channel());
  }
}
