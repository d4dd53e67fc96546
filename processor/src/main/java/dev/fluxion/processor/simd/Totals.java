package dev.fluxion.processor.simd;

import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Takes the loop away from a share's body. What it carried then lives in arrays of one element.
 *
 * <p>A sum of doubles starts from zero in each lane, and the lanes are added up. Anything else, such as a
 * product with its derivative, passes through the lanes {@linkplain StripRoutine#IN_ORDER in order}.
 */
final class Totals extends Rewriter {
  private static final Value ZERO = Value.integer(0);

  private final Loop loop;
  private final Places places;
  private final List<Value> totals;

  /** For the position of each value that passes through the lanes, what it is in the next. */
  private final Map<Integer, Value> serial = new TreeMap<>();

  private final Map<Integer, Reduction> reductions = new TreeMap<>();
  private final Set<Value> emptySums = new HashSet<>();

  private Totals(StandIn standIn, Places places) {
    super(standIn.procedure());
    this.places = places;
    loop = standIn.loop();
    totals = Lists.map(
        loop.carried(), carried -> Value.named(new ArrayType(carried.type()), nameFor(carried)));
  }

  static String nameFor(Value carried) {
    return carried.name().isEmpty() ? "total" : carried.name() + "SoFar";
  }

  static Draft draft(StandIn standIn, Value lane, Places places) {
    Totals pass = new Totals(standIn, places);
    Value strip = Value.named(StripRoutine.STRIP, "strip");
    Draft draft = new Draft(standIn, strip, lane, pass.loop.index(), pass.totals, Region.EMPTY);
    List<Node> nodes = pass.builder.collect(() -> {
      pass.defineIndex(draft);
      pass.body();
    });
    return draft.withBody(pass.serial.isEmpty() ? new Region(nodes, List.of()) : pass.scan(nodes));
  }

  private void defineIndex(Draft draft) {
    Value first = builder.value(StripRoutine.FIRST, Scalar.INT, draft.strip()).suggestName("first");
    Value offset = draft.step() == 1
        ? draft.lane()
        : builder.multiply(draft.lane(), Value.integer(draft.step()));
    builder.node(Primitive.ADD, List.of(first, offset), List.of(loop.index()));
  }

  private void body() {
    IntStream.range(0, totals.size()).forEach(this::start);
    List<Value> yields = splice(loop.body());
    builder.at(loop.node().origin());
    serial.replaceAll((position, unknown) -> yields.get(position));
    reductions.forEach((position, reduction) -> {
      Value carried = loop.carried().get(position);
      if (reduction.equals(Reduction.SUM) && carried.type() == Scalar.DOUBLE) {
        builder.effect(Memory.ACCUMULATE, totals.get(position), ZERO, yields.get(position));
      } else {
        serial.put(position, reduction.combine(builder, carried, yields.get(position)));
      }
    });
  }

  private void start(int position) {
    Value carried = loop.carried().get(position);
    Value total = totals.get(position);
    if (loop.body().yields().get(position).equals(carried)) {
      places.addConstant(total);
      builder.node(Memory.LOAD, List.of(total, ZERO), List.of(carried));
      return;
    }
    places.addOwn(total);
    Optional<Reduction> reduction =
        Reduction.of(loop, position).filter(kind -> carried.type() instanceof Scalar);
    if (reduction.isEmpty()) {
      serial.put(position, carried);
      return;
    }
    reductions.put(position, reduction.get());
    replace(carried, reduction.get().identity(carried.type()));
    if (reduction.get().equals(Reduction.SUM)) {
      loop.body().forEachNode(node -> {
        if (node.is(Primitive.ADD) && node.operand(0).equals(carried)) {
          emptySums.add(node.result());
        }
      });
    }
  }

  @Override
  protected void rewrite(Node node) {
    if (node.is(Primitive.ADD) && emptySums.contains(node.result())) {
      replace(node.result(), node.operand(1));
    } else {
      super.rewrite(node);
    }
  }

  /** Gathers the nodes between the serial values and their successors into one node. */
  private Region scan(List<Node> nodes) {
    List<Value> carried = Lists.map(serial.keySet(), loop.carried()::get);
    Set<Value> dependent = new HashSet<>(carried);
    Set<Node> followers = new HashSet<>();
    for (Node node : nodes) {
      if (!Collections.disjoint(node.inputs(), dependent)) {
        followers.add(node);
        dependent.addAll(node.results());
      }
    }
    Set<Value> needed = new HashSet<>(serial.values());
    Set<Node> chain = new HashSet<>();
    int end = 0;
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (!Collections.disjoint(node.results(), needed)) {
        end = Math.max(end, i + 1);
        if (followers.contains(node)) {
          chain.add(node);
          needed.addAll(node.inputs());
        }
      }
    }
    List<Node> before = nodes.subList(0, end);
    for (Node node : Lists.filter(before, followers::contains)) {
      if (!places.isSteady(node) || (chain.contains(node) && node.anyNode(Node::isTape))) {
        throw new Declined("needs a running total that is not a sum", node);
      }
    }
    Region after = new Region(
        Lists.concat(
            Lists.filter(before, node -> followers.contains(node) && !chain.contains(node)),
            Lists.from(nodes, end)),
        List.of());
    return builder.region(() -> {
      Lists.filter(before, node -> !followers.contains(node)).forEach(builder::append);
      Rewriter rest = new Rewriter(builder);
      inOrder(Lists.filter(before, chain::contains), after.useCounts().keySet(), rest);
      return rest.splice(after);
    });
  }

  private void inOrder(List<Node> chain, Set<Value> usedLater, Rewriter rest) {
    List<Node> nodes = builder.collect(() -> {
      serial.forEach((position, next) -> builder.node(
          Memory.LOAD,
          List.of(totals.get(position), ZERO),
          List.of(loop.carried().get(position))));
      chain.forEach(builder::append);
      serial.forEach(
          (position, next) -> builder.effect(Memory.STORE, totals.get(position), ZERO, next));
    });
    List<Value> exports = nodes.stream()
        .flatMap(node -> node.results().stream())
        .filter(usedLater::contains)
        .toList();
    List<Value> results = Lists.map(exports, Value::fresh);
    rest.replace(exports, results);
    builder.append(new Node(
        StripRoutine.IN_ORDER,
        List.of(),
        results,
        List.of(),
        List.of(new Region(nodes, exports)),
        Role.DERIVED,
        loop.node().origin()));
  }
}
