package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The objects and tiny arrays that never leave the function that makes them, and that every use
 * refers to by name. They may hold one another, in cycles too.
 */
final class LocalObjects {
  private static final int LONGEST_ARRAY = 16;

  /** The allocation that a value is sure to refer to, unless that escapes. */
  private final Map<Value, Node> allocations = new HashMap<>();

  private final Map<Node, Integer> depths = new HashMap<>();
  private final Map<Slot, Value> contents = new HashMap<>();

  /** What escapes if an allocation does, or if a slot is written in a branch or a loop. */
  private final Map<Object, List<Node>> held = new HashMap<>();

  private final Set<Object> lost = new HashSet<>();

  /**
   * A field of an object, or an element of an array.
   *
   * @param key a {@link Field} or an {@link Integer}
   */
  record Slot(Node allocation, Object key) {
    Type type() {
      return key instanceof Field field
          ? field.type()
          : allocation.result().type().element();
    }

    /** {@code forceX} for {@code force.x}, and {@code sum} for the only element of {@code sum}. */
    String name() {
      String holder = allocation.result().name();
      if (key instanceof Field field) {
        return Names.member(holder, field);
      }
      return holder.isEmpty() || lengthOf(allocation) == 1 ? holder : holder + key;
    }
  }

  LocalObjects(Procedure procedure) {
    visit(procedure.body(), 0, 0);
    allocations.values().removeIf(Reach.<Object>along(lost, held)::contains);
  }

  boolean isEmpty() {
    return allocations.isEmpty();
  }

  /** The node that makes what a value refers to, if that is one of them. */
  @Nullable
  Node allocationOf(Value value) {
    return allocations.get(value);
  }

  /** The slot of one of them that a node reads or writes. */
  @Nullable
  Slot slotOf(Node node) {
    Node allocation = node.operands().isEmpty() ? null : allocations.get(node.operand(0));
    if (allocation == null) {
      return null;
    } else if (node.op() instanceof ObjectOp.Get get && !get.field().isStatic()) {
      return new Slot(allocation, get.field());
    } else if (node.op() instanceof ObjectOp.Put put && !put.field().isStatic()) {
      return new Slot(allocation, put.field());
    } else if ((node.is(Memory.LOAD) || node.is(Memory.STORE))
        && node.operand(1).isConstant()) {
      int index = node.operand(1).number().intValue();
      return index >= 0 && index < lengthOf(allocation) ? new Slot(allocation, index) : null;
    }
    return null;
  }

  /** The slots that get their first values from an allocation's first operands. */
  static List<Slot> initialised(Node allocation) {
    if (allocation.op() instanceof ObjectOp.New creation) {
      return Lists.map(creation.fields(), field -> new Slot(allocation, field));
    }
    return IntStream.range(0, allocation.is(Memory.LITERAL) ? lengthOf(allocation) : 0)
        .mapToObj(index -> new Slot(allocation, index))
        .toList();
  }

  /** The length of an array that a node makes, or -1 if there is none or it is not known. */
  static int lengthOf(Node node) {
    if (node.is(Memory.LITERAL)) {
      return node.operands().size();
    }
    return node.is(Memory.NEW) && node.operands().size() == 1 && node.operand(0).isConstant()
        ? node.operand(0).number().intValue()
        : -1;
  }

  /** What was made above the depth {@code fence} can be written here only as memory. */
  private void visit(Region region, int depth, int fence) {
    for (Node node : region.nodes()) {
      visit(node, depth, fence);
      // No variable keeps what an abandoned region, or another thread, has assigned to it.
      boolean merges = node.is(Control.IF)
          || node.is(Control.LOCK)
          || (node.isLoop() && new Loop(node).team() == null);
      node.regions().forEach(inner -> visit(inner, depth + 1, merges ? fence : depth + 1));
    }
    region.yields().forEach(this::escape);
  }

  private void visit(Node node, int depth, int fence) {
    Slot slot = slotOf(node);
    if (isCandidate(node)) {
      allocations.put(node.result(), node);
      depths.put(node, depth);
      List<Slot> slots = initialised(node);
      Lists.forEachPair(slots, node.operands().subList(0, slots.size()), this::store);
      node.operands().forEach(operand -> hold(node, operand));
    } else if (slot != null && node.results().isEmpty()) {
      int home = Maps.get(depths, slot.allocation());
      store(slot, node.lastOperand());
      if (home < depth) {
        lost.add(home < fence ? slot.allocation() : slot);
      }
    } else if (slot != null) {
      alias(node.result(), contents.get(slot));
    } else if (isPassedCast(node)) {
      alias(node.result(), node.operand(0));
    } else if (!isAnswerable(node)) {
      node.operands().forEach(this::escape);
    }
  }

  private static boolean isCandidate(Node node) {
    return node.op() instanceof ObjectOp.New creation
        ? creation.of().kind() != ClassInfo.Kind.EXTENSION
        : makesTinyArray(node);
  }

  static boolean makesTinyArray(Node node) {
    return lengthOf(node) >= 0 && lengthOf(node) <= LONGEST_ARRAY;
  }

  private boolean isPassedCast(Node node) {
    return node.op() instanceof ObjectOp.Cast cast
        && classOf(node.operand(0)).filter(cast.admits()::admits).isPresent();
  }

  /** Whether the allocation alone decides what a node gives. */
  private boolean isAnswerable(Node node) {
    return node.is(Primitive.EQUAL)
        || node.is(Primitive.NOT_EQUAL)
        || node.is(Memory.LENGTH)
        || node.is(ObjectOp.REQUIRE_NON_NULL)
        || (node.op() instanceof ObjectOp.Test && classOf(node.operand(0)).isPresent());
  }

  Optional<ClassInfo> classOf(Value value) {
    Node allocation = allocations.get(value);
    return allocation != null && allocation.op() instanceof ObjectOp.New creation
        ? Optional.of(creation.of())
        : Optional.empty();
  }

  private void store(Slot slot, Value value) {
    contents.put(slot, value);
    hold(slot, value);
    hold(slot.allocation(), value);
  }

  private void hold(Object holder, Value value) {
    Node allocation = allocations.get(value);
    if (allocation != null) {
      Maps.add(held, holder, allocation);
    }
  }

  private void alias(Value copy, @Nullable Value original) {
    Node allocation = allocations.get(original);
    if (allocation != null) {
      allocations.put(copy, allocation);
    }
  }

  private void escape(Value value) {
    Node allocation = allocations.get(value);
    if (allocation != null) {
      lost.add(allocation);
    }
  }
}
