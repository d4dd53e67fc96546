package dev.fluxion.processor.graph;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** An entry function, which nothing calls, and every function that it can reach. */
public final class Program {
  private final Map<Procedure.Id, Procedure> procedures = new LinkedHashMap<>();
  private final Procedure entry;
  private final Set<Value> exclusive;

  /**
   * Makes a program of the functions that the entry reaches, breadth first.
   *
   * @param exclusive see {@link #exclusive()}
   */
  public Program(Procedure entry, Collection<Procedure> candidates, Set<Value> exclusive) {
    this.entry = entry;
    this.exclusive = exclusive;
    Map<Procedure.Id, Procedure> byId = new HashMap<>();
    candidates.forEach(procedure -> byId.put(procedure.id(), procedure));
    Deque<Procedure> pending = new ArrayDeque<>(List.of(entry));
    procedures.put(entry.id(), entry);
    while (!pending.isEmpty()) {
      pending.remove().body().forEachNode(node -> {
        if (node.op() instanceof Control.Invocation call
            && !procedures.containsKey(call.callee())) {
          Procedure callee = Maps.get(byId, call.callee());
          procedures.put(callee.id(), callee);
          pending.add(callee);
        }
      });
    }
  }

  public Procedure entry() {
    return entry;
  }

  public Collection<Procedure> procedures() {
    return Collections.unmodifiableCollection(procedures.values());
  }

  public Procedure procedure(Procedure.Id id) {
    return Maps.get(procedures, id);
  }

  /** The function that a call or fork runs. */
  public Procedure callee(Node invocation) {
    return procedure(((Control.Invocation) invocation.op()).callee());
  }

  /**
   * The entry's parameters that share no memory with anything else, as far as writes go.
   * Generated code checks this on entry.
   */
  public Set<Value> exclusive() {
    return exclusive;
  }

  public Program withExclusive(Set<Value> newExclusive) {
    return new Program(entry, procedures(), newExclusive);
  }

  /** A program of other functions, among which is one with the entry's identity. */
  public Program with(Collection<Procedure> replacements) {
    Procedure newEntry =
        replacements.stream().filter(p -> p.id().equals(entry.id())).findFirst().orElseThrow();
    return new Program(newEntry, replacements, exclusive);
  }

  /** Rewrites each function that is not passive. */
  public Program map(UnaryOperator<Procedure> rewrite) {
    return with(Lists.map(procedures(), p -> p.passive() ? p : rewrite.apply(p)));
  }

  public void forEachNode(Consumer<Node> visitor) {
    procedures.values().forEach(procedure -> procedure.body().forEachNode(visitor));
  }

  /** The functions that become generated code. */
  public List<Procedure> emitted() {
    return Lists.filter(procedures(), procedure -> !procedure.passive());
  }

  public void forEachEmittedNode(Consumer<Node> visitor) {
    emitted().forEach(procedure -> procedure.body().forEachNode(visitor));
  }

  public boolean anyEmittedNode(Predicate<Node> test) {
    return emitted().stream().anyMatch(procedure -> procedure.body().anyNode(test));
  }

  /** The node that gives each result, in any function. */
  public Map<Value, Node> definitions() {
    Map<Value, Node> definitions = new HashMap<>();
    procedures().forEach(procedure -> definitions.putAll(procedure.body().definitions()));
    return definitions;
  }

  /**
   * Visits each pair of values where the second is a copy of the first: through a region, a call or
   * the tape.
   */
  public void forEachCopy(BiConsumer<Value, Value> visitor) {
    Map<TapeRecord, Node> saves = new HashMap<>();
    Map<Steering.Channel, List<Value>> kept = new HashMap<>();
    forEachNode(node -> {
      if (node.op() instanceof Op.Save save) {
        saves.put(save.record(), node);
      } else if (node.op() instanceof Steering.Keep keep) {
        Maps.add(kept, keep.channel(), node.lastOperand());
      }
    });
    forEachNode(node -> {
      forEachCopyAt(node, visitor);
      if (node.op() instanceof Steering.Take take) {
        kept.getOrDefault(take.channel(), List.of())
            .forEach(value -> visitor.accept(value, node.result()));
      } else if (node.op() instanceof Op.Restore restore && saves.containsKey(restore.record())) {
        // A record that nothing saves is restored only in code that cannot run.
        Lists.forEachPair(Maps.get(saves, restore.record()).operands(), node.results(), visitor);
      }
    });
  }

  /** Visits the copies that one node makes by itself: into and out of its regions or its callee. */
  public void forEachCopyAt(Node node, BiConsumer<Value, Value> visitor) {
    if (node.op() instanceof Control.Choice) {
      node.regions().forEach(arm -> Lists.forEachPair(arm.yields(), node.results(), visitor));
    } else if (node.isLoop()) {
      Loop loop = new Loop(node);
      Lists.forEachPair(loop.initial(), loop.carried(), visitor);
      Lists.forEachPair(loop.body().yields(), loop.carried(), visitor);
      Lists.forEachPair(loop.carried(), node.results(), visitor);
    } else if (node.op() instanceof Control.Invocation) {
      Lists.forEachPair(node.operands(), callee(node).parameters(), visitor);
      Lists.forEachPair(callee(node).body().yields(), node.results(), visitor);
    } else if (node.is(Steering.Splice.OP)) {
      node.operands().forEach(operand -> visitor.accept(operand, node.result()));
    }
  }
}
