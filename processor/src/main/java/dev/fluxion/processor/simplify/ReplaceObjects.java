package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.LocalObjects.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Replaces each of the {@link LocalObjects} by a variable for each of its fields or elements. */
public final class ReplaceObjects extends Rewriter {
  private final LocalObjects locals;
  private final Set<Node> made = new HashSet<>();
  private final Map<Slot, Value> variables = new HashMap<>();

  private ReplaceObjects(Procedure procedure, LocalObjects locals) {
    super(procedure);
    this.locals = locals;
  }

  public static Program run(Program program) {
    return program.map(procedure -> {
      LocalObjects locals = new LocalObjects(procedure);
      return locals.isEmpty()
          ? procedure
          : new ReplaceObjects(procedure, locals).rewrite(procedure);
    });
  }

  @Override
  protected void rewrite(Node node) {
    Node allocation = node.results().size() == 1 ? locals.allocationOf(node.result()) : null;
    Slot slot = locals.slotOf(node);
    if (allocation != null) {
      if (made.add(allocation)) {
        List<Slot> slots = LocalObjects.initialised(allocation);
        Lists.forEachPair(slots, node.operands().subList(0, slots.size()), this::assign);
      }
    } else if (slot != null && node.results().isEmpty()) {
      assign(slot, node.lastOperand());
    } else if (slot != null) {
      supersede(node.result(), builder.widen(read(slot), node.result().type()));
    } else if (node.operands().stream().anyMatch(this::isLocal)) {
      node.results().forEach(result -> replace(result, answer(node)));
    } else if (node.isLoop()) {
      loop(new Loop(node));
    } else if (node.op() instanceof Control.Choice) {
      branch(node);
    } else {
      super.rewrite(node);
    }
  }

  private boolean isLocal(Value value) {
    return locals.allocationOf(value) != null;
  }

  private Value answer(Node node) {
    Node first = locals.allocationOf(node.operand(0));
    if (node.is(Memory.LENGTH)) {
      return Value.integer(LocalObjects.lengthOf(Objects.requireNonNull(first)));
    }
    boolean holds = node.op() instanceof ObjectOp.Test test
        ? test.admits().admits(locals.classOf(node.operand(0)).orElseThrow())
        : Objects.equals(first, locals.allocationOf(node.operand(1))) == node.is(Primitive.EQUAL);
    return holds ? Value.TRUE : Value.FALSE;
  }

  private void assign(Slot slot, Value value) {
    // What holds a local object needs no variable, as each read of it is known to be that object.
    if (!isLocal(value)) {
      variables.put(slot, builder.widen(value, slot.type()));
    }
  }

  private Value read(Slot slot) {
    return variables.getOrDefault(slot, Value.zero(slot.type()));
  }

  private void branch(Node node) {
    List<Slot> slots = writtenIn(node);
    List<Value> before = Lists.map(slots, this::read);
    List<Region> arms = Lists.map(node.regions(), arm -> {
      Lists.forEachPair(slots, before, variables::put);
      return yielding(arm, slots);
    });
    builder.append(node.withRegions(arms).withResults(Lists.concat(node.results(), renew(slots))));
  }

  private void loop(Loop loop) {
    List<Slot> slots = writtenIn(loop.node());
    List<Value> initial = Lists.concat(loop.initial(), Lists.map(slots, this::read));
    List<Value> carried = Lists.concat(loop.carried(), renew(slots));
    List<Region> regions = new ArrayList<>();
    if (!loop.isCounted()) {
      regions.add(rewrite(loop.test()));
    }
    regions.add(yielding(loop.body(), slots));
    List<Value> results = Lists.concat(loop.node().results(), renew(slots));
    builder.append(loop.with(initial, carried, loop.body(), results).withRegions(regions));
  }

  /** The slots of objects made so far that a node's regions write. */
  private List<Slot> writtenIn(Node node) {
    Set<Slot> slots = new LinkedHashSet<>();
    node.forEachNode(inner -> {
      Slot slot = inner.results().isEmpty() ? locals.slotOf(inner) : null;
      if (slot != null && made.contains(slot.allocation())) {
        slots.add(slot);
      }
    });
    return List.copyOf(slots);
  }

  private Region yielding(Region region, List<Slot> slots) {
    return builder.region(() -> Lists.concat(splice(region), Lists.map(slots, this::read)));
  }

  private List<Value> renew(List<Slot> slots) {
    List<Value> values = Lists.map(slots, slot -> Value.named(slot.type(), slot.name()));
    Lists.forEachPair(slots, values, variables::put);
    return values;
  }
}
