package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns the exceptions that a {@link Control.Try} around derivatives may catch into values, so that
 * the backward sweep can retrace exactly what ran.
 *
 * <p>Within such a region, and the functions that it calls, each step that may throw gets a small
 * {@code try} of its own and gives its <i>failure</i>, which is null if it had none. What follows runs
 * under a test of that, and a loop ends on it. Afterwards, a linear node is under a {@code try} only if that rethrows.
 */
public final class Unwind extends Rewriter {
  private static final Value NONE = Value.zero(ObjectType.THROWABLE);

  /** A longer run of steps is halved, so that its tests do not nest without bound. */
  private static final int DEEPEST_NESTING = 12;

  private final Linearised linear;
  private final Failures failures;

  /** The failure of the last step, or null outside the reach of a {@code try}. */
  private @Nullable Value failure;

  private Unwind(Procedure procedure, Linearised linear, Failures failures) {
    super(procedure);
    this.linear = linear;
    this.failures = failures;
  }

  public static Linearised run(Linearised linear) {
    Failures failures = new Failures(linear);
    return failures.areNone()
        ? linear
        : linear.map(program -> program.map(procedure -> {
          Unwind pass = new Unwind(procedure, linear, failures);
          return failures.areReturnedBy(procedure.id())
              ? procedure.withBody(pass.failing(procedure.body()))
              : pass.rewrite(procedure);
        }));
  }

  /** Rewrites a region to yield its failure last. */
  private Region failing(Region region) {
    return builder.region(() -> steps(region));
  }

  private List<Value> steps(Region region) {
    List<List<Node>> steps = new ArrayList<>(List.of(new ArrayList<>()));
    for (Node node : region.nodes()) {
      steps.get(steps.size() - 1).add(node);
      if (failures.mayArise(node)) {
        steps.add(new ArrayList<>());
      }
    }
    return steps(steps, region.yields());
  }

  /** Emits steps, each of which may fail at its end, and gives some values and then the failure. */
  private List<Value> steps(List<List<Node>> steps, List<Value> wanted) {
    if (steps.size() == 1) {
      Value outer = failure;
      failure = NONE;
      List<Value> values = splice(new Region(steps.get(0), wanted));
      values.add(Objects.requireNonNull(failure));
      failure = outer;
      return values;
    }
    int half = steps.size() > DEEPEST_NESTING ? steps.size() / 2 : 1;
    List<Value> defined = steps.subList(0, half).stream()
        .flatMap(List::stream)
        .flatMap(node -> node.results().stream())
        .toList();
    List<Value> first = steps(steps.subList(0, half), defined);
    replace(defined, first.subList(0, defined.size()));
    return unlessFailed(
        first.get(defined.size()), wanted, () -> steps(Lists.from(steps, half), wanted));
  }

  /** Gives what an action gives, or zeros and the failure if there is one already. */
  private List<Value> unlessFailed(Value earlier, List<Value> like, Supplier<List<Value>> action) {
    Value fine = builder.isNull(earlier);
    return builder
        .branch(
            fine,
            builder.region(action),
            new Region(List.of(), zerosAnd(like, earlier)),
            copiesAndFailure(like))
        .results();
  }

  @Override
  protected void rewrite(Node node) {
    if (node.op() instanceof Control.Try attempt
        && (attempt.recovers() || failure != null)
        && linear.isLinear(node)) {
      attempt(node);
    } else if (node.op() instanceof Control.Call call && failures.areReturnedBy(call.callee())) {
      Node extended =
          builder.append(node.withResults(Lists.concat(node.results(), List.of(newFailure()))));
      fail(extended.results().get(node.results().size()));
    } else if (failure == null || !failures.mayArise(node)) {
      Value outer = failure;
      failure = null;
      super.rewrite(node);
      failure = outer;
    } else if (node.is(Control.THROW)) {
      failure = builder.widen(node.operand(0), ObjectType.THROWABLE);
    } else if (!linear.isLinear(node)) {
      guard(node);
    } else if (node.isLoop()) {
      loop(new Loop(node));
    } else {
      List<Region> regions = Lists.map(node.regions(), this::failing);
      failure = newFailure();
      builder.append(
          node.withRegions(regions).withResults(Lists.concat(node.results(), List.of(failure))));
    }
  }

  private void fail(Value thrown) {
    if (failure != null) {
      failure = thrown;
      return;
    }
    Value fine = builder.isNull(thrown);
    Region rethrow =
        new Region(builder.collect(() -> builder.effect(Control.THROW, thrown)), List.of());
    builder.branch(fine, Region.EMPTY, rethrow, List.of());
  }

  private void attempt(Node node) {
    Region body = node.region(0);
    List<Value> outcome = steps(body);
    Value thrown = outcome.get(body.yields().size());
    Region handler = node.region(1);
    List<Value> instead = Lists.map(handler.yields(), value -> value.isConstant() ? value : thrown);
    builder.branch(
        builder.isNull(thrown),
        new Region(List.of(), outcome.subList(0, body.yields().size())),
        new Region(List.of(), instead),
        node.results());
  }

  /** Puts a node that has no linear part under a {@code try} of its own. */
  private void guard(Node node) {
    failure = null;
    Region body = builder.region(() -> {
      super.rewrite(node);
      return Lists.concat(node.results(), List.of(NONE));
    });
    Region handler = builder.region(
        () -> zerosAnd(node.results(), builder.value(Control.CAUGHT, ObjectType.THROWABLE)));
    List<Value> results = copiesAndFailure(node.results());
    builder.choice(
        new Control.Try(Control.Try.Handling.RECOVERS_FROM_FAULTS),
        List.of(),
        List.of(body, handler),
        results);
    replace(node.results(), results.subList(0, node.results().size()));
    failure = results.get(node.results().size());
  }

  /** Any loop becomes one that carries whether it goes on, and its failure. */
  private void loop(Loop loop) {
    List<Value> state = loop.node().parameters();
    Value goesOn = Value.named(Scalar.BOOLEAN, "goesOn");
    List<Value> initial =
        Lists.concat(loop.isCounted() ? List.of(loop.from()) : List.of(), loop.initial());
    initial.addAll(List.of(loop.isCounted() ? isInRange(loop, loop.from()) : Value.TRUE, NONE));
    Region body = builder.region(
        () -> loop.isCounted() ? countedIteration(loop) : uncountedIteration(loop, goesOn));
    List<Value> carried = Lists.concat(state, List.of(goesOn, newFailure()));
    List<Value> results = Lists.concat(
        loop.isCounted() ? List.of(loop.index().fresh()) : List.of(),
        loop.node().results());
    failure = newFailure();
    results.addAll(List.of(goesOn.fresh(), failure));
    Region test = new Region(List.of(), List.of(goesOn));
    builder.append(new Node(
        new Control.While(false, loop.rerun()),
        initial,
        results,
        carried,
        List.of(test, body),
        loop.node().role(),
        loop.node().origin()));
  }

  private Value isInRange(Loop loop, Value index) {
    return builder.compare(loop.step() > 0 ? Primitive.LESS : Primitive.GREATER, index, loop.to());
  }

  private List<Value> countedIteration(Loop loop) {
    List<Value> next = steps(loop.body());
    Value thrown = next.get(next.size() - 1);
    Value index = builder.add(loop.index(), Value.integer(loop.step()));
    List<Value> yields = Lists.concat(List.of(index), next);
    yields.add(
        yields.size() - 1,
        builder.apply(Primitive.AND, builder.isNull(thrown), isInRange(loop, index)));
    return yields;
  }

  private List<Value> uncountedIteration(Loop loop, Value goesOn) {
    List<Value> like = Lists.concat(loop.carried(), List.of(goesOn));
    List<Value> test = steps(loop.test());
    return unlessFailed(test.get(1), like, () -> {
      Region body = builder.region(() -> {
        List<Value> next = new ArrayList<>(steps(loop.body()));
        next.add(next.size() - 1, builder.isNull(next.get(next.size() - 1)));
        return next;
      });
      Region stop = new Region(List.of(), Lists.concat(loop.carried(), List.of(Value.FALSE, NONE)));
      return builder.branch(test.get(0), body, stop, copiesAndFailure(like)).results();
    });
  }

  private static List<Value> zerosAnd(List<Value> like, Value last) {
    return Lists.concat(Lists.map(like, value -> Value.zero(value.type())), List.of(last));
  }

  /** New values that are derivatives where their models are, and one for a failure. */
  private List<Value> copiesAndFailure(List<Value> models) {
    List<Value> copies = Lists.map(models, Value::fresh);
    Lists.forEachPair(models, copies, (model, copy) -> {
      if (linear.derivatives().contains(model)) {
        linear.derivatives().add(copy);
      }
    });
    copies.add(newFailure());
    return copies;
  }

  private static Value newFailure() {
    return Value.named(ObjectType.THROWABLE, "failure");
  }
}
