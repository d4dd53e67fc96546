package dev.fluxion.processor.jacobian;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Vector mode: repeats every tangent and shadow, and each node that touches one, in several lanes.
 * The primal work and the partial derivatives are shared. Where a derivative followed its value, one
 * for each lane now does. Assumes that {@link LaneCount} allows the width.
 */
final class Lanes {
  private final Linearised linear;
  private final int width;
  private final Map<Value, List<Value>> copies = new HashMap<>();

  /** A call of each function, whose results tell which of those that it yields are derivatives. */
  private final Map<Procedure.Id, Node> calls = new HashMap<>();

  private Lanes(Linearised linear, int width) {
    this.linear = linear;
    this.width = width;
    linear.program().forEachEmittedNode(node -> {
      if (node.op() instanceof Control.Call call) {
        calls.put(call.callee(), node);
      }
    });
  }

  static Linearised run(Linearised linear, int width) {
    if (width == 1) {
      return linear;
    }
    Lanes pass = new Lanes(linear, width);
    Program program = linear.program();
    Program wide =
        program.map(p -> p.id().equals(program.entry().id()) ? pass.entry(p) : pass.callee(p));
    Set<Value> exclusive = new HashSet<>(pass.spread(List.copyOf(program.exclusive())));
    Set<Value> derivatives = new HashSet<>();
    pass.copies.values().forEach(derivatives::addAll);
    return new Linearised(wide.withExclusive(exclusive), derivatives);
  }

  /** A result that depends on no input has a shadow too, and each lane needs its own. */
  private Procedure entry(Procedure entry) {
    Value result = entry.body().yields().get(0);
    Value shadow = entry.body().yields().get(1);
    Builder builder = new Builder(entry.origin(), Role.DERIVED);
    List<Value> yields = new ArrayList<>(List.of(result));
    List<Node> blanks = builder.collect(() -> {
      for (int lane = 0; lane < width; lane++) {
        yields.add(
            shadow.isConstant() || isDerivative(shadow)
                ? in(lane, shadow)
                : builder.apply(Routine.ZEROS_LIKE, result));
      }
    });
    Region body = new Region(Lists.concat(nodes(entry.body()), blanks), yields);
    return entry.with(entry.id(), spread(entry.parameters()), body);
  }

  private Procedure callee(Procedure callee) {
    Node call = calls.get(callee.id());
    Region body = region(callee.body(), call == null ? callee.body().yields() : call.results());
    return callee.with(callee.id(), spread(callee.parameters()), body);
  }

  private Region region(Region region, List<Value> receivers) {
    return new Region(nodes(region), spread(region.yields(), receivers));
  }

  private List<Node> nodes(Region region) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : region.nodes()) {
      if (node.op() instanceof Control) {
        nodes.add(control(node).withResults(spread(node.results())));
      } else if (touchesDerivatives(node, linear)) {
        for (int lane = 0; lane < width; lane++) {
          nodes.add(
              node.withOperands(in(lane, node.operands())).withResults(in(lane, node.results())));
        }
      } else {
        nodes.add(node);
      }
    }
    return nodes;
  }

  static boolean touchesDerivatives(Node node, Linearised linear) {
    return node.operands().stream().anyMatch(linear.derivatives()::contains)
        || node.results().stream().anyMatch(linear.derivatives()::contains);
  }

  private Node control(Node node) {
    if (node.isLoop()) {
      Loop loop = new Loop(node);
      Node wide = loop.with(
          spread(loop.initial(), loop.carried()),
          spread(loop.carried()),
          region(loop.body(), loop.carried()),
          node.results());
      return loop.isCounted()
          ? wide
          : wide.withRegions(List.of(region(loop.test(), loop.test().yields()), wide.region(1)));
    } else if (node.op() instanceof Control.Call) {
      return node.withOperands(
          spread(node.operands(), linear.program().callee(node).parameters()));
    }
    return node.withRegions(Lists.map(node.regions(), arm -> region(arm, node.results())));
  }

  private List<Value> spread(List<Value> values) {
    return spread(values, values);
  }

  /** Values that are handed on. A constant among them is a derivative if its receiver is one. */
  private List<Value> spread(List<Value> values, List<Value> receivers) {
    List<Value> all = new ArrayList<>();
    Lists.forEachPair(values, receivers, (value, receiver) -> {
      for (int lane = 0; lane < (isDerivative(receiver) ? width : 1); lane++) {
        all.add(in(lane, value));
      }
    });
    return all;
  }

  private List<Value> in(int lane, List<Value> values) {
    return Lists.map(values, value -> in(lane, value));
  }

  private Value in(int lane, Value value) {
    return isDerivative(value) ? copies.computeIfAbsent(value, this::copy).get(lane) : value;
  }

  private List<Value> copy(Value derivative) {
    return IntStream.range(0, width)
        .mapToObj(lane -> derivative
            .fresh(numbered(derivative.name(), lane))
            .suggestHint(numbered(derivative.label(), lane)))
        .toList();
  }

  private static String numbered(String name, int lane) {
    return name.isEmpty() ? name : name + "_" + lane;
  }

  private boolean isDerivative(Value value) {
    return !value.isConstant() && linear.derivatives().contains(value);
  }
}
