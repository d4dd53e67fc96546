package dev.fluxion.processor.linearise;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.Losses;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Adds tangents and shadows to a program. Assumes that {@link Losses} found nothing. Every node of the original stays,
 * in its order and with its values, and {@link Linearised} says where the new ones are.
 */
public final class Linearise extends Rewriter {
  private final Program program;
  private final Activity activity;
  private final Derivatives derivatives;
  private final ScalarRules scalarRules;
  private final ArrayRules arrayRules;
  private final ObjectRules objectRules;
  private final TensorRules tensorRules;

  private Linearise(Procedure procedure, Program program, Activity activity, Set<Value> all) {
    super(procedure);
    this.program = program;
    this.activity = activity;
    derivatives = new Derivatives(builder, all);
    scalarRules = new ScalarRules(builder, derivatives);
    arrayRules = new ArrayRules(builder, derivatives, activity);
    objectRules = new ObjectRules(builder, derivatives, activity);
    tensorRules = new TensorRules(builder, derivatives, activity);
  }

  public static Linearised run(Program program, Signature signature) {
    Activity activity = new Activity(program, signature);
    List<Value> inputs = Activity.inputs(program, signature);
    Set<Value> all = new HashSet<>();
    Program linear = program.map(procedure -> {
      Linearise pass = new Linearise(procedure, program, activity, all);
      return procedure.id().equals(program.entry().id())
          ? pass.entry(procedure, inputs, signature)
          : pass.callee(procedure);
    });
    Set<Value> exclusive = new HashSet<>(program.exclusive());
    linear.entry().parameters().stream()
        .filter(parameter -> parameter.type().isReference() && all.contains(parameter))
        .forEach(exclusive::add);
    return new Linearised(linear.withExclusive(exclusive), all);
  }

  private Procedure entry(Procedure entry, List<Value> inputs, Signature signature) {
    return new Entry(builder, derivatives, activity, signature)
        .linearise(entry, inputs, () -> splice(entry.body()));
  }

  private Procedure callee(Procedure callee) {
    List<Value> parameters = declared(callee.parameters(), callee.parameters());
    return callee.with(
        callee.id(), parameters, linearise(callee.body(), callee.body().yields()));
  }

  @Override
  protected void rewrite(Node node) {
    if (node.op() instanceof Memory op) {
      arrayRules.linearise(op, node);
    } else if (node.op() instanceof ObjectOp op) {
      objectRules.linearise(op, node);
    } else if (TensorClass.isOperation(node)) {
      tensorRules.linearise(node);
    } else if (node.is(Routine.APPLY_RULE)) {
      arrayRules.applyRule(node);
    } else if (node.is(Steering.Cue.WATCH_STATE)) {
      watch(node);
    } else if (node.is(Steering.Splice.OP)) {
      builder.append(node);
      if (derivatives.has(node.lastOperand())) {
        derivatives.define(node.result(), derivatives.of(node.lastOperand()));
      } else if (node.result().type().isArray() && activity.isActive(node.result())) {
        derivatives.define(node.result(), derivatives.of(node.result()));
      }
    } else if (node.op() instanceof Control.Choice) {
      List<Region> arms = Lists.map(node.regions(), arm -> linearise(arm, node.results()));
      builder.append(node.withRegions(arms).withResults(declared(node.results(), node.results())));
    } else if (node.isLoop()) {
      loop(new Loop(node));
    } else if (node.op() instanceof Control.Call && !program.callee(node).passive()) {
      Procedure callee = program.callee(node);
      builder.append(node.withOperands(passed(node.operands(), callee.parameters()))
          .withResults(declared(node.results(), callee.body().yields())));
    } else if (node.op() instanceof Primitive || node.op() instanceof Library) {
      builder.append(node);
      if (activity.isActive(node.result())) {
        derivatives.define(node.result(), scalarRules.tangent(node));
      }
    } else {
      untraced(node);
    }
    if (activity.registers(node)) {
      builder.effect(Routine.REGISTER, node.result(), derivatives.of(node.result()));
    }
  }

  /** No derivative passes through such a node, but references that have shadows may. */
  private void untraced(Node node) {
    if (activity.entrustsBox(node)) {
      Template check = Template.of(
          Template.Form.STATEMENT,
          ObjectType.runtime("Classes"),
          ".requireJdkCollection(",
          Template.LOOSE,
          ")");
      builder.effect(
          new Foreign(check, Conduct.PURE.holding(Set.of(0)), "a check"), node.operand(0));
    }
    builder.append(node);
    for (Value result :
        Lists.filter(node.results(), value -> value.type().isArray() && activity.isActive(value))) {
      derivatives.findByIdentity(result);
    }
  }

  private void loop(Loop loop) {
    List<Value> deciders = loop.carried();
    List<Value> initial = passed(loop.initial(), deciders);
    List<Value> carried = declared(deciders, deciders);
    Region body = linearise(loop.body(), deciders);
    Node linear = loop.with(initial, carried, body, declared(loop.node().results(), deciders));
    builder.append(
        loop.is(Rerun.Stage.SETTLE)
            ? linear.withRegions(List.of(rewrite(loop.test()), body))
            : linear);
  }

  /** A fixed point watches the shadow of each reference beside it, and the tangent of each number in its place. */
  private void watch(Node node) {
    Value state = node.lastOperand();
    if (state.type().isReference()) {
      builder.effect(Steering.Cue.WATCH_PAIR, node.operand(0), state, derivatives.ifAny(state));
    } else if (derivatives.has(state)) {
      derivatives.linearEffect(
          Steering.Cue.WATCH_PAIR,
          List.of(node.operand(0), node.operand(1), derivatives.of(state)));
    }
  }

  private Region linearise(Region region, List<Value> deciders) {
    return builder.region(() -> passed(splice(region), deciders));
  }

  /** Values that are handed on, each followed by its derivative if its decider is active. */
  private List<Value> passed(List<Value> values, List<Value> deciders) {
    return paired(values, deciders, activity::isActive, derivatives::of);
  }

  /** Values that are received, each followed by a new derivative if its decider is active. */
  private List<Value> declared(List<Value> values, List<Value> deciders) {
    return paired(values, deciders, activity::isActive, derivatives::declare);
  }

  static List<Value> paired(
      List<Value> values,
      List<Value> deciders,
      Predicate<Value> active,
      UnaryOperator<Value> derivative) {
    List<Value> pairs = new ArrayList<>();
    Lists.forEachPair(values, deciders, (value, decider) -> {
      pairs.add(value);
      if (active.test(decider)) {
        pairs.add(derivative.apply(value));
      }
    });
    return pairs;
  }
}
