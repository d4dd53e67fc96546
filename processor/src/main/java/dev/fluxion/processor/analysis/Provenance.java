package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Follows a reference back to the calls and the fields that gave it. {@link Heap} has one location for all
 * objects from before the call, and this tells some of them apart.
 */
final class Provenance {
  /** For each reference and each field, the references and fields that it gets its objects from. */
  private final Map<Object, List<Object>> sources = new HashMap<>();

  private final Map<Value, Node> definitions;

  Provenance(Program program) {
    definitions = program.definitions();
    program.forEachCopy(this::add);
    program.forEachNode(node -> {
      if (node.op() instanceof ObjectOp.Cast) {
        add(node.operand(0), node.result());
      } else if (node.op() instanceof ObjectOp.Get get) {
        Maps.add(sources, node.result(), get.field());
      } else if (node.op() instanceof ObjectOp.Put put) {
        add(node.lastOperand(), put.field());
      } else if (node.op() instanceof ObjectOp.New made) {
        Lists.forEachPair(
            node.operands().subList(0, made.fields().size()), made.fields(), this::add);
      }
    });
  }

  private void add(Value from, Object to) {
    if (from.type().isReference() && !from.isNull()) {
      Maps.add(sources, to, from);
    }
  }

  /** What some references start from: fields, reads of constants, and other values. */
  Set<Object> rootsOf(List<Value> references) {
    return Reach.<Object>along(references, sources).stream()
        .filter(place -> !sources.containsKey(place))
        .map(this::identify)
        .collect(Collectors.toSet());
  }

  private Object identify(Object root) {
    Node node = root instanceof Value value ? definitions.get(value) : null;
    return node != null && node.is(Conduct.Trait.REPEATABLE) && node.operands().isEmpty()
        ? node.op()
        : root;
  }

  /** Whether two references only ever come from fields and constants, and from different ones. */
  boolean areNamedApart(Value first, Value second) {
    Set<Object> firsts = rootsOf(List.of(first));
    Set<Object> seconds = rootsOf(List.of(second));
    return Collections.disjoint(firsts, seconds)
        && Lists.concat(firsts, seconds).stream().noneMatch(Value.class::isInstance);
  }

  /**
   * What a chain of compiled methods was called on, if nothing else gives a reference.
   *
   * @param methods their names, from the last call to the first
   */
  Optional<List<Value>> receiversOf(Value reference, String... methods) {
    List<Value> references = List.of(reference);
    for (String method : methods) {
      List<Value> receivers = new ArrayList<>();
      for (Object root : rootsOf(references)) {
        Node call = root instanceof Value value ? definitions.get(value) : null;
        if (call == null
            || call.operands().isEmpty()
            || !(call.op() instanceof Foreign foreign
                && foreign.description().endsWith("." + method))) {
          return Optional.empty();
        }
        receivers.add(call.operand(0));
      }
      references = receivers;
    }
    return Optional.of(references);
  }
}
