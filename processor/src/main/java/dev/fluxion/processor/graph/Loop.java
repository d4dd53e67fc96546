package dev.fluxion.processor.graph;

import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A view of a {@link Control.For} or {@link Control.While} node.
 *
 * <p>Each carried parameter starts as its initial value, takes what the body yields in its position
 * after each iteration, and ends as the result in that position.
 */
public record Loop(Node node) {

  public boolean isCounted() {
    return node.op() instanceof Control.For;
  }

  /** Whether it is a counted loop with no annotation, and no loop over workers. */
  public boolean isPlainlyCounted() {
    return isCounted() && node.is(Control.For.by(step()));
  }

  /** Whether the user marked it {@code @Parallel}. */
  public boolean isParallel() {
    return node.op() instanceof Control.For counted
        ? counted.parallel()
        : ((Control.While) node.op()).parallel();
  }

  /** {@link Rerun#NONE} for a node that is no loop. */
  public Rerun rerun() {
    return node.op() instanceof Control.For counted
        ? counted.rerun()
        : node.op() instanceof Control.While uncounted ? uncounted.rerun() : Rerun.NONE;
  }

  public boolean is(Rerun.Stage stage) {
    return rerun().stage() == stage;
  }

  /** The runtime object that decides whether a loop of the stage {@link Rerun.Stage#SETTLE} goes on. */
  public Value steersman() {
    return Maps.get(test().definitions(), test().yields().get(0)).operand(0);
  }

  /** The same loop with another mark. */
  public Node with(Rerun rerun) {
    return node.withOp(
        isCounted()
            ? new Control.For(step(), isParallel(), team(), rerun)
            : new Control.While(isParallel(), rerun));
  }

  /** The team, if the iterations are the workers that share a parallel loop. */
  public Control.@Nullable Team team() {
    return node.op() instanceof Control.For counted ? counted.team() : null;
  }

  public Value index() {
    return node.parameters().get(0);
  }

  public Value from() {
    return node.operand(0);
  }

  public Value to() {
    return node.operand(1);
  }

  public int step() {
    return ((Control.For) node.op()).step();
  }

  /** The distance between a counted loop's bounds, or the greatest {@code long} unless both are constants. */
  public long span() {
    return from().isConstant() && to().isConstant()
        ? Math.abs(to().number().longValue() - from().number().longValue())
        : Long.MAX_VALUE;
  }

  /** Computes the lowest index of a loop whose step is one or minus one. */
  public Value lowest(Builder builder) {
    return step() > 0 ? from() : builder.add(to(), Value.integer(1));
  }

  /** Computes the index above the highest of a loop whose step is one or minus one. */
  public Value end(Builder builder) {
    return step() > 0 ? to() : builder.add(from(), Value.integer(1));
  }

  /** Computes the number of iterations of a loop whose step is one or minus one. */
  public Value length(Builder builder) {
    return builder.trips(lowest(builder), end(builder), 1);
  }

  /** The region that decides whether an uncounted loop goes on. */
  public Region test() {
    return node.region(0);
  }

  public Region body() {
    return node.region(node.regions().size() - 1);
  }

  public List<Value> initial() {
    return Lists.from(node.operands(), isCounted() ? 2 : 0);
  }

  public List<Value> carried() {
    return Lists.from(node.parameters(), isCounted() ? 1 : 0);
  }

  /** The same loop with another body. */
  public Node withBody(Region body) {
    return with(initial(), carried(), body, node.results());
  }

  /** A loop with the same range or test, and another body that carries other values. */
  public Node with(List<Value> initial, List<Value> carried, Region body, List<Value> results) {
    return new Node(
        node.op(),
        isCounted() ? Lists.concat(List.of(from(), to()), initial) : initial,
        results,
        isCounted() ? Lists.concat(List.of(index()), carried) : carried,
        isCounted() ? List.of(body) : List.of(test(), body),
        node.role(),
        node.origin());
  }

  /** The same loop, carrying only the positions that pass the test. */
  public Node keeping(IntPredicate kept) {
    return with(
        Lists.at(initial(), kept),
        Lists.at(carried(), kept),
        body().withYields(Lists.at(body().yields(), kept)),
        Lists.at(node.results(), kept));
  }
}
