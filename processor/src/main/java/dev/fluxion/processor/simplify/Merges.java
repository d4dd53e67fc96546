package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How references flow through the results of a function's branches and the values that its loops carry. */
final class Merges {
  private final Map<Value, Node> definitions;
  private final ObjectIdentities objects;
  private final Map<Value, List<Value>> inputs = new HashMap<>();
  private final Map<Value, List<Value>> outputs = new HashMap<>();
  private final Map<Value, List<Node>> users = new HashMap<>();
  private final Set<Value> carried = new HashSet<>();
  private final List<Value> immutables = new ArrayList<>();
  private final List<Value> returned;

  Merges(Procedure procedure) {
    definitions = procedure.body().definitions();
    objects = new ObjectIdentities(value -> Optional.ofNullable(definitions.get(value)));
    returned = Lists.map(procedure.body().yields(), this::uncast);
    procedure.body().forEachNode(this::connect);
  }

  private void connect(Node node) {
    if (node.isLoop()) {
      Loop loop = new Loop(node);
      carried.addAll(loop.carried());
      Lists.forEachPair(loop.initial(), loop.carried(), this::flow);
      flow(loop.body(), loop.carried());
      Lists.forEachPair(loop.carried(), node.results(), this::flow);
    } else if (node.op() instanceof Control.Choice) {
      node.regions().forEach(region -> flow(region, node.results()));
    } else if (ObjectNodes.makesImmutable(node)) {
      immutables.add(node.result());
    }
    for (Value operand : node.isLoop() ? List.<Value>of() : node.operands()) {
      if (operand.type().isReference()) {
        Maps.add(users, uncast(operand), node);
      }
    }
  }

  private void flow(Region region, List<Value> merges) {
    if (!region.alwaysThrows()) {
      Lists.forEachPair(region.yields(), merges, this::flow);
    }
  }

  private void flow(Value from, Value merge) {
    if (merge.type().isReference()) {
      Maps.add(inputs, merge, from);
      Maps.add(outputs, uncast(from), merge);
    }
  }

  /** The merges that an immutable object of the function's own making may reach, in webs. */
  List<Web> webs() {
    Set<Value> reached = Reach.along(immutables, outputs);
    Set<Value> seen = new HashSet<>();
    List<Web> webs = new ArrayList<>();
    for (Value start : reached) {
      if (!seen.contains(start)) {
        Set<Value> members = Reach.from(
            List.of(start),
            value -> Lists.filter(
                Lists.concat(Lists.map(inputsOf(value), this::uncast), outputsOf(value)),
                reached::contains));
        seen.addAll(members);
        members.removeIf(value -> !inputs.containsKey(value));
        if (!members.isEmpty()) {
          webs.add(new Web(members, this));
        }
      }
    }
    return webs;
  }

  List<Value> inputsOf(Value merge) {
    return inputs.getOrDefault(merge, List.of());
  }

  /** The merges that a value, or a cast of it, flows into. */
  List<Value> outputsOf(Value value) {
    return outputs.getOrDefault(value, List.of());
  }

  /** The nodes that use a value, or a cast of it, other than to merge it. */
  List<Node> usersOf(Value value) {
    return users.getOrDefault(value, List.of());
  }

  boolean isCarried(Value merge) {
    return carried.contains(merge);
  }

  int timesReturned(Value value) {
    return Collections.frequency(returned, value);
  }

  /** The node that makes a value, if that is an immutable object. */
  Optional<Node> creationOf(Value value) {
    return Optional.ofNullable(definitions.get(uncast(value))).filter(ObjectNodes::makesImmutable);
  }

  boolean isNeverNull(Value value) {
    return objects.isNeverNull(value);
  }

  Value uncast(Value value) {
    return objects.uncast(value);
  }
}
