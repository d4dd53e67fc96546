package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.DeadCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Follows each fixed-point loop by one that goes on iterating at the solution, for as long as the runtime's
 * {@code Settling} says. The loop's results keep their values, and take their derivatives from the second
 * loop. Linearising then gives forward mode as it is, and {@link Solutions} readies that for reverse mode.
 */
public final class FixedPoint {
  private static final Type RUN = ObjectType.runtime("Settling");

  private final Draft draft;
  private final Builder builder;
  private final Marked marked;
  private final Loop loop;
  private final SettlePlan plan;
  private final Value run = Value.named(RUN, "settling");

  private FixedPoint(Draft draft, Builder builder, Marked marked, SettlePlan plan) {
    this.draft = draft;
    this.builder = builder;
    this.marked = marked;
    this.plan = plan;
    loop = marked.loop();
  }

  /** Throws {@link Refusal} for the loops that have no iteration to repeat. */
  public static Program run(Program original, Signature signature) {
    Program program = original;
    List<Marked> loops = Marked.outermost(program, Rerun.Stage.FIXED_POINT);
    while (!loops.isEmpty()) {
      program = round(program, loops, new Activity(program, signature));
      loops = Marked.outermost(program, Rerun.Stage.FIXED_POINT);
    }
    return program;
  }

  private static Program round(Program program, List<Marked> loops, Activity activity) {
    Draft draft = new Draft(program, Set.of());
    for (Marked marked : loops) {
      Loop loop = marked.loop();
      if (marked.isRecursive(program)) {
        throw refusal(program, loop, "this one is inside itself, by recursion");
      }
      SettlePlan plan = new SettlePlan(program, activity, loop);
      if (plan.hasDerivative()) {
        if (marked.runs(program, TensorClass::isOperation)) {
          throw refusal(program, loop, "these use tensors");
        }
        Refusal.throwIfAny(plan.problems());
        draft.expand(loop, builder -> new FixedPoint(draft, builder, marked, plan).emit());
      } else {
        draft.unmark(loop);
      }
    }
    return DeadCode.run(draft.finish());
  }

  private static Refusal refusal(Program program, Loop loop, String why) {
    Problem problem = Message.FIXED_POINT_SHAPE.at(loop.node().origin(), why);
    return new Refusal(new CallGraph(program).withChain(problem, loop.node()));
  }

  private List<Value> emit() {
    Value shape = plan.routes.shape(builder, FixedPoint::describe);
    builder.node(
        Steering.Open.FORWARD,
        List.of(shape, Value.text(loop.node().origin().line().toString())),
        List.of(run));
    // After an exception that is caught there is no solution, and the iterations so far count.
    boolean mayBeCutShort = plan.body.heap.isGuarded(loop.node());
    List<Value> solution = Lists.map(loop.node().results(), Value::fresh);
    List<Value> start = mayBeCutShort ? solution : loop.initial();
    Node solve =
        new Loop(loop.node().withResults(solution)).with(mayBeCutShort ? Rerun.NONE : Rerun.SOLVE);
    List<Node> begin = builder.collect(() -> {
      watchRoots(loop.carried(), start);
      builder.effect(Steering.Cue.of("start"), run);
    });
    (mayBeCutShort ? Lists.concat(List.of(solve), begin) : Lists.concat(begin, List.of(solve)))
        .forEach(builder::append);
    KeptStatics statics = KeptStatics.read(plan.statics, builder);
    List<Value> settled = settle(start, solution);
    statics.putBack(builder);
    List<Value> results = new ArrayList<>(solution);
    Lists.forEachPair(plan.state, settled, (carried, value) -> {
      int position = loop.carried().indexOf(carried);
      results.set(position, builder.apply(Steering.Splice.OP, solution.get(position), value));
    });
    return results;
  }

  private static String describe(Field field) {
    String shadow = field.shadow().name();
    return shadow.equals(field.name()) ? shadow : field.owner() + "#" + field.name() + "=" + shadow;
  }

  private List<Value> settle(List<Value> start, List<Value> solution) {
    List<Value> carried = Lists.map(plan.state, Value::fresh);
    Map<Value, Value> changed = new LinkedHashMap<>();
    Lists.forEachPair(plan.state, carried, (variable, value) -> {
      int i = loop.carried().indexOf(variable);
      if (value.type().isFloating()) {
        changed.put(
            value,
            builder
                .compare(Primitive.NOT_EQUAL, start.get(i), solution.get(i))
                .suggestName("changed"));
      }
    });
    Region test = builder.region(() -> {
      watchRoots(plan.state, carried);
      return List.of(builder.value(Steering.Cue.GOES_ON, Scalar.BOOLEAN, run));
    });
    Region body = builder.region(() -> {
      changed.forEach((value, flag) -> builder.effect(Steering.Cue.WATCH_STATE, run, flag, value));
      Procedure.Id id =
          marked.home().id().derived("Iteration", "one iteration at the fixed point of");
      List<Value> next =
          draft.call(builder, id, builder.region(() -> iteration(carried, solution)), plan.state);
      Lists.forEachPair(carried, next, (before, after) -> {
        if (before.type() instanceof Scalar && !before.type().isFloating()) {
          builder.effect(
              Steering.Cue.of("expectUnchanged"),
              run,
              builder.compare(Primitive.EQUAL, before, after));
        }
      });
      return next;
    });
    List<Value> initial =
        Lists.at(solution, i -> plan.state.contains(loop.carried().get(i)));
    return builder
        .loop(new Control.While(false, Rerun.SETTLE), initial, carried, test, body)
        .results();
  }

  /** From the exit that the loop has taken to the end of its body, and then from the start to that exit. */
  private List<Value> iteration(List<Value> state, List<Value> solution) {
    Value exit = plan.exit()
        .map(carried -> solution.get(loop.carried().indexOf(carried)))
        .orElse(null);
    if (exit == null) {
      return pass(state, solution, segment -> Value.TRUE);
    }
    Value half = Value.named(Scalar.INT, "half");
    List<Value> carried = Lists.map(state, Value::fresh);
    Region body = builder.region(() -> {
      Value first =
          builder.compare(Primitive.EQUAL, half, Value.integer(0)).suggestName("afterExit");
      return pass(
          carried,
          solution,
          segment -> builder.compare(
              Primitive.EQUAL,
              builder.compare(Primitive.LESS_EQUAL, exit, Value.integer(segment)),
              first));
    });
    List<Value> range = List.of(Value.integer(0), Value.integer(2));
    return builder
        .loop(
            Control.For.by(1),
            Lists.concat(range, state),
            Lists.concat(List.of(half), carried),
            body)
        .results();
  }

  private List<Value> pass(List<Value> state, List<Value> solution, IntFunction<Value> runs) {
    Replica replica = new Replica(draft, true) {
      @Override
      void visit(Node node, Copy copy) {
        if (!plan.demand.has(node)) {
          copy.omit(node);
        } else if (plan.guards.contains(node) && node.op() instanceof Steering.Guard guard) {
          copy.replace(
              node.results(),
              List.of(
                  guard.segment() == Steering.Guard.EXIT
                      ? Value.FALSE
                      : runs.apply(guard.segment())));
        } else {
          copy.repeat(node);
        }
      }

      @Override
      Procedure.Id rename(Procedure.Id id) {
        return id.derived("", "At a fixed point, the counterpart of");
      }

      /** A checkpointed loop has only one backward sweep in it. */
      @Override
      Rerun markOf(Loop inner) {
        return inner.is(Rerun.Stage.CHECKPOINT) ? Rerun.NONE : inner.rerun();
      }
    }.keepingWhole(plan.body.steps::containsKey);
    return replica.copy(builder, List.of(), copy -> {
      copy.replace(loop.carried(), solution);
      copy.replace(plan.state, state);
      return Lists.at(
          copy.splice(loop.body()), i -> plan.state.contains(loop.carried().get(i)));
    });
  }

  private void watchRoots(List<Value> variables, List<Value> values) {
    plan.routes.forEachRoot(
        builder,
        variables,
        values,
        (root, value) -> builder.effect(Steering.Cue.WATCH_STATE, run, value));
  }
}
