package dev.fluxion.processor.explain;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.tape.TapeUse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How the backward sweep gets the values of one of the user's loops. Inner loops count for themselves. */
final class LoopMemory {
  private final Program program;
  private final Map<Value, Node> definitions;
  private final Set<String> stored = new LinkedHashSet<>();
  private final Set<String> recomputed = new LinkedHashSet<>();
  private boolean differentiated;
  private boolean fused;

  private LoopMemory(Program program, Map<Value, Node> definitions) {
    this.program = program;
    this.definitions = definitions;
  }

  /** The loops of both sweeps have the origin of the user's. */
  static Map<Origin, LoopMemory> in(Program program) {
    Map<Value, Node> definitions = program.definitions();
    Map<Origin, LoopMemory> loops = new LinkedHashMap<>();
    program.forEachEmittedNode(node -> {
      if (node.isLoop() && new Loop(node).team() == null) {
        boolean backward = node.role() == Role.LINEAR;
        LoopMemory memory =
            loops.computeIfAbsent(node.origin(), origin -> new LoopMemory(program, definitions));
        memory.differentiated |= backward;
        memory.fused |= !backward
            && node.anyNode(inner -> inner.role() == Role.LINEAR)
            && TapeUse.of(Reach.nodesUnder(node.regions(), program)).left().isEmpty();
        memory.visit(new Loop(node).body(), backward, new HashSet<>());
      }
    });
    return loops;
  }

  List<String> facts() {
    List<String> facts = new ArrayList<>();
    if (fused) {
      facts.add("is differentiated one iteration at a time, so no tape outlives an iteration");
    }
    facts.add(
        stored.isEmpty()
            ? "stores nothing"
            : "stores " + String.join(", ", stored) + " in each iteration");
    if (!recomputed.isEmpty()) {
      facts.add("recomputes " + String.join(", ", recomputed) + " in the backward sweep");
    } else if (!differentiated && !fused && stored.isEmpty()) {
      facts.add("has no backward sweep of its own");
    }
    return facts;
  }

  private void visit(Region region, boolean backward, Set<Procedure.Id> entered) {
    for (Node node : region.nodes()) {
      boolean linear = backward || node.role() == Role.LINEAR;
      if (node.op() instanceof Op.Save) {
        node.operands().forEach(value -> stored.add(describe(value)));
      } else if (node.op() instanceof Control.Call call) {
        if (!program.callee(node).passive() && entered.add(call.callee())) {
          visit(program.callee(node).body(), linear, entered);
        }
      } else if (!node.isLoop()) {
        node.regions().forEach(inner -> visit(inner, linear, entered));
        if (backward && isRecomputed(node)) {
          recomputed.add(describe(node.result()));
        }
      }
    }
  }

  /** Nameless arithmetic is left out, as part of a partial derivative. */
  private static boolean isRecomputed(Node node) {
    return node.role() != Role.LINEAR
        && node.results().size() == 1
        && !node.isTape()
        && node.result().type().isFloating()
        && (!node.result().name().isEmpty()
            || (node.op() instanceof Library library && library.function().isPresent())
            || node.isRead());
  }

  /** A value by the user's name for it, or else by what gives it. */
  private String describe(Value value) {
    Node node = definitions.get(value);
    if (!value.name().isEmpty() || node == null) {
      return value.name().isEmpty() ? "a " + value.type() : value.name();
    } else if (node.is(Memory.LOAD)) {
      String index = node.operand(1).isConstant()
          ? node.operand(1).toString()
          : node.operand(1).name();
      return describe(node.operand(0)) + "[" + (index.isEmpty() ? "..." : index) + "]";
    } else if (node.op() instanceof Library library) {
      return library.name() + "(...)";
    }
    String kind = value.label().isEmpty() ? value.type().toString() : value.label();
    return "the " + kind + " of line " + node.origin().line().number();
  }
}
