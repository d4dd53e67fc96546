package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.tape.TapeUse;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Leaves branches as the only place where lanes part. A loop whose length varies runs as long as any lane
 * does, with its body under a branch. A short branch becomes a {@link Blend} if it can.
 */
final class Masks extends Rewriter {

  private static final Value ZERO = Value.integer(0);
  private static final Value ONE = Value.integer(1);

  private final Variance variance;

  private Masks(Draft draft, Variance variance) {
    super(draft.builder());
    this.variance = variance;
  }

  static Draft run(Draft draft, Variance variance) {
    return draft.withBody(new Masks(draft, variance).rewrite(draft.body()));
  }

  @Override
  protected void rewrite(Node node) {
    Blend blend = new Blend(builder, variance, node);
    if (!variance.diverges(node) && !node.is(StripRoutine.IN_ORDER)) {
      super.rewrite(node);
    } else if (blend.isPossible()) {
      blend.emit();
    } else if (variance.runsLaneByLane(node)) {
      builder.append(node);
    } else if (node.isLoop()) {
      inStep(new Loop(withRewrittenRegions(node)));
    } else {
      super.rewrite(node);
    }
  }

  /**
   * The lanes that saved a strip together must restore it together. So those of a forward sweep start at
   * the same time, and those of a backward sweep end at the same time.
   */
  private void inStep(Loop loop) {
    TapeUse tape = TapeUse.of(loop.node());
    boolean backward = !tape.taken().isEmpty();
    if (backward && (!tape.left().isEmpty() || !(loop.isCounted() || countsDown(loop)))) {
      throw new Declined("retraces a loop in a way that lanes cannot follow", loop.node());
    } else if (loop.isCounted()) {
      boolean sharesEnd = Math.abs(loop.step()) == 1 && !variance.varies(loop.to());
      Value trips = builder.trips(loop).suggestName("trips");
      boolean toEnd = backward || (sharesEnd && tape.isBalanced());
      rounds(loop, trips, toEnd, round -> defineIndex(loop, trips, toEnd, round));
    } else if (backward) {
      rounds(loop, builder.convert(loop.initial().get(0), Scalar.INT), true, round -> {});
    } else {
      whileAny(loop);
    }
  }

  /** Whether it is the reverse of an uncounted loop, which starts from that one's number of iterations. */
  private static boolean countsDown(Loop loop) {
    List<Node> test = loop.test().nodes();
    if (test.size() != 1 || loop.carried().isEmpty()) {
      return false;
    }
    Value remaining = loop.carried().get(0);
    Node step = loop.body().definitions().get(loop.body().yields().get(0));
    return test.get(0).applies(Primitive.GREATER, remaining, Value.zero(Scalar.LONG))
        && test.get(0).results().equals(loop.test().yields())
        && step != null
        && step.applies(Primitive.SUBTRACT, remaining, Value.number(Scalar.LONG, 1));
  }

  /** Counts rounds up from zero, or {@code toEnd} down to it. A lane joins those below its trips. */
  private void rounds(Loop loop, Value trips, boolean toEnd, Consumer<Value> prologue) {
    Value most = builder.value(StripRoutine.MOST, Scalar.INT, trips).suggestName("rounds");
    Value round = Value.named(Scalar.INT, "round");
    List<Value> bounds =
        toEnd ? List.of(builder.subtract(most, ONE), Value.integer(-1)) : List.of(ZERO, most);
    Region body = builder.region(() -> {
      Value running = builder.compare(Primitive.LESS, round, trips).suggestName("running");
      List<Node> nodes = builder.collect(() -> prologue.accept(round));
      Region work =
          new Region(Lists.concat(nodes, loop.body().nodes()), loop.body().yields());
      return when(running, work, loop.carried());
    });
    builder.append(builder
        .build(() -> builder.loop(
            Control.For.by(toEnd ? -1 : 1),
            Lists.concat(bounds, loop.initial()),
            Lists.concat(List.of(round), loop.carried()),
            body))
        .result()
        .withResults(loop.node().results()));
  }

  /** The index is uniform if the bound that the lanes have in common is. */
  private void defineIndex(Loop loop, Value trips, boolean toEnd, Value round) {
    Value step = Value.integer(loop.step());
    UnaryOperator<Value> steps = count -> step.is(1) ? count : builder.multiply(count, step);
    Value next = toEnd ? builder.add(round, ONE) : round;
    if (toEnd && Math.abs(loop.step()) == 1) {
      builder.node(
          Primitive.SUBTRACT, List.of(loop.to(), steps.apply(next)), List.of(loop.index()));
    } else {
      Value done = toEnd ? builder.subtract(trips, next) : round;
      builder.node(Primitive.ADD, List.of(loop.from(), steps.apply(done)), List.of(loop.index()));
    }
  }

  private void whileAny(Loop loop) {
    Value running = Value.named(Scalar.BOOLEAN, "running");
    Region test =
        builder.region(() -> List.of(builder.value(StripRoutine.ANY, Scalar.BOOLEAN, running)));
    Region body = builder.region(() -> {
      Value goesOn = when(running, loop.test(), List.of(Value.FALSE)).get(0).suggestName("goesOn");
      return Lists.concat(List.of(goesOn), when(goesOn, loop.body(), loop.carried()));
    });
    builder.append(new Node(
        loop.node().op(),
        Lists.concat(List.of(Value.TRUE), loop.initial()),
        Lists.concat(List.of(running.fresh()), loop.node().results()),
        Lists.concat(List.of(running), loop.carried()),
        List.of(test, body),
        loop.node().role(),
        loop.node().origin()));
  }

  private List<Value> when(Value condition, Region work, List<Value> otherwise) {
    return builder
        .branch(
            condition, work, new Region(List.of(), otherwise), Lists.map(otherwise, Value::fresh))
        .results();
  }
}
