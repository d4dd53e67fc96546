package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Removes whatever cannot affect a result or the outside world, across the whole program: nodes,
 * carried values, parameters, results and tape entries.
 */
public final class DeadCode {
  private final Program program;

  /** Values, nodes and functions that are needed. A needed function's calls are all needed. */
  private final Set<Object> live = new HashSet<>();

  /** The node that defines each value, and the node around each node. */
  private final IdentityHashMap<Object, Node> holders = new IdentityHashMap<>();

  private final Map<Object, List<Object>> needs = new HashMap<>();
  private final Map<TapeRecord, Node> restores = new HashMap<>();

  /** A position among a function's results. */
  private record Result(Procedure.Id of, int position) {}

  private DeadCode(Program program) {
    this.program = program;
  }

  public static Program run(Program program) {
    DeadCode pass = new DeadCode(program);
    pass.mark();
    return program.map(pass::sweep);
  }

  private void mark() {
    List<Object> roots = new ArrayList<>(program.entry().parameters());
    roots.addAll(program.entry().body().yields());
    program.forEachCopy((from, to) -> need(to, from));
    program.forEachNode(node -> {
      if (node.op() instanceof Op.Restore restore) {
        restores.put(restore.record(), node);
      }
    });
    for (Procedure procedure : program.procedures()) {
      if (procedure.passive()) {
        roots.add(procedure.id());
        roots.addAll(procedure.parameters());
      } else {
        connect(procedure.body(), null, procedure.id(), roots);
      }
    }
    live.addAll(roots);
    Deque<Object> pending = new ArrayDeque<>(roots);
    Consumer<@Nullable Object> reach = needed -> {
      if (needed != null && live.add(needed)) {
        pending.add(needed);
      }
    };
    while (!pending.isEmpty()) {
      Object next = pending.remove();
      reach.accept(holders.get(next));
      needs.getOrDefault(next, List.of()).forEach(reach);
      if (next instanceof Node node) {
        decisive(node).forEach(reach);
      }
    }
  }

  private void connect(
      Region region, @Nullable Node parent, Procedure.Id owner, List<Object> roots) {
    for (Node node : region.nodes()) {
      if (parent != null) {
        holders.put(node, parent);
      }
      node.results().forEach(result -> holders.put(result, node));
      node.parameters().forEach(parameter -> holders.put(parameter, node));
      node.regions().forEach(inner -> connect(inner, node, owner, roots));
      if (node.hasEffect()) {
        roots.add(node);
        roots.add(owner);
      }
      if (node.op() instanceof Control.Invocation call) {
        need(call.callee(), node);
        need(call.callee(), owner);
        for (int i = 0; i < node.results().size(); i++) {
          need(node.results().get(i), new Result(call.callee(), i));
        }
      } else if (node.op() instanceof Op.Save save && restores.containsKey(save.record())) {
        // The two ends of a record live and die together, or the tape would be out of step.
        need(Maps.get(restores, save.record()), node);
        need(node, owner);
      } else if (node.op() instanceof Op.Restore) {
        need(node, owner);
      }
    }
  }

  /** The values that a node needs whichever of its results are used. */
  private List<Value> decisive(Node node) {
    if (node.isLoop()) {
      Loop loop = new Loop(node);
      return loop.isCounted() ? List.of(loop.from(), loop.to()) : loop.test().yields();
    }
    if (node.op() instanceof Control.Fork) {
      return List.of(program.callee(node).parameters().get(0));
    }
    return node.op() instanceof Control.Call || node.op() instanceof Op.Save
        ? List.of()
        : node.operands();
  }

  private void need(Object user, Object used) {
    Maps.add(needs, user, used);
  }

  private Procedure sweep(Procedure procedure) {
    Region body = sweep(procedure.body());
    List<Value> yields = Lists.at(body.yields(), i -> returns(procedure, i));
    return procedure.with(
        procedure.id(),
        Lists.filter(procedure.parameters(), live::contains),
        body.withYields(yields));
  }

  private Region sweep(Region region) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : region.nodes()) {
      if (live.contains(node)) {
        nodes.add(narrow(node.withRegions(Lists.map(node.regions(), this::sweep))));
      }
    }
    return new Region(nodes, region.yields());
  }

  private Node narrow(Node node) {
    IntPredicate used = i -> live.contains(node.results().get(i));
    if (node.op() instanceof Control.Choice) {
      return node.withResults(Lists.at(node.results(), used))
          .withRegions(
              Lists.map(node.regions(), arm -> arm.withYields(Lists.at(arm.yields(), used))));
    } else if (node.isLoop()) {
      Loop loop = new Loop(node);
      return loop.keeping(i -> live.contains(loop.carried().get(i)));
    } else if (node.op() instanceof Control.Invocation) {
      Procedure callee = program.callee(node);
      return node.withOperands(
              Lists.at(node.operands(), i -> live.contains(callee.parameters().get(i))))
          .withResults(Lists.at(node.results(), i -> returns(callee, i)));
    } else if (node.op() instanceof Op.Save save) {
      List<Value> restored = Maps.get(restores, save.record()).results();
      return node.withOperands(Lists.at(node.operands(), i -> live.contains(restored.get(i))));
    }
    return node.op() instanceof Op.Restore
        ? node.withResults(Lists.at(node.results(), used))
        : node;
  }

  private boolean returns(Procedure procedure, int position) {
    return procedure.passive()
        || procedure.id().equals(program.entry().id())
        || live.contains(new Result(procedure.id(), position));
  }
}
