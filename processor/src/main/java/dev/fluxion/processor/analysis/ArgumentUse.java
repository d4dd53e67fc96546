package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a method does with each of its arguments, which decides what generated code must check.
 *
 * @param required whether null is refused: the method goes into it and never asks if it is null
 * @param written whether the method may write it, one of its rows, or an input within it
 * @param exclusive see {@link Program#exclusive}
 * @param registered whether an object within it may leave its shadow behind, other than by already
 *     being in a collection
 */
public record ArgumentUse(
    boolean required, boolean written, boolean exclusive, boolean registered) {

  /** Takes a program in which every array of numbers that is passed in counts as exclusive. */
  public static List<ArgumentUse> of(Program program, Activity activity) {
    Heap heap = activity.heap();
    BitSet written = new Writes(program, heap).of(program.entry());
    Map<Value, List<Value>> copies = new HashMap<>();
    program.forEachCopy((from, to) -> Maps.add(copies, from, to));
    Set<Value> entered = new HashSet<>();
    Set<Value> passedOn = new HashSet<>();
    program.forEachNode(node -> classifyOperands(node, entered, passedOn));
    return Lists.map(program.entry().parameters(), parameter -> {
      Set<Value> aliases = Reach.along(List.of(parameter), copies);
      boolean holdsObjects =
          program.exclusive().contains(parameter) && !parameter.type().isDifferentiable();
      BitSet memory = holdsObjects ? inputsIn(parameter, heap) : heap.reachable(parameter);
      return new ArgumentUse(
          !Collections.disjoint(entered, aliases) && Collections.disjoint(passedOn, aliases),
          memory.intersects(written),
          program.exclusive().contains(parameter)
              && (activity.mayHoldVaried(parameter) || activity.variesOutsideArrays()),
          holdsObjects && activity.isRegistered(parameter) && escapes(memory, program, activity));
    });
  }

  private static BitSet inputsIn(Value parameter, Heap heap) {
    return Bits.filter(heap.realmOf(parameter), location -> {
      Type held = heap.heldBy(location).leaf();
      return heap.fieldOf(location)
          .map(Field::input)
          .orElse(held.isReference() || held.isFloating());
    });
  }

  /** Whether code that no shadow follows gets more of an input than the elements of its collections. */
  private static boolean escapes(BitSet memory, Program program, Activity activity) {
    Heap heap = activity.heap();
    List<Value> handed = new ArrayList<>();
    program.forEachNode(node -> {
      if (node.op() instanceof Foreign foreign) {
        handed.addAll(Lists.at(
            node.operands(),
            i -> foreign.conduct().held().contains(i)
                || !isContainer(node.operand(i).type())));
        if (node.is(Conduct.Trait.SEES_FIELDS)) {
          handed.addAll(program.entry().parameters());
        }
      } else if (node.is(Control.THROW)) {
        handed.addAll(node.operands());
      } else if (activity.isUntraced(node) && Heap.isLoad(node)) {
        handed.addAll(node.results());
      }
    });
    return handed.stream().anyMatch(value -> heap.reachable(value).intersects(memory));
  }

  private static boolean isContainer(Type type) {
    return type instanceof ObjectType object
        && (object.packageName().equals("java.util")
            || object.binaryName().equals("java.lang.Iterable"));
  }

  private static void classifyOperands(Node node, Set<Value> entered, Set<Value> passedOn) {
    if (node.op() instanceof Control) {
      return;
    }
    for (int i = 0; i < node.operands().size(); i++) {
      boolean enters = node.op() instanceof Foreign foreign
          ? i == 0 && foreign.code().dereferencesFirstOperand()
          : node.op() instanceof ObjectOp.Access access
              ? i == 0 && !access.field().isStatic()
              : node.op() instanceof Memory op
                  && op != Memory.LITERAL
                  && (i == 0 || op == Memory.ARRAYCOPY);
      if (node.operand(i).type().isReference()) {
        (enters ? entered : passedOn).add(node.operand(i));
      }
    }
  }
}
