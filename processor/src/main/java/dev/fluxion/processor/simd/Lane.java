package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the code for one position of a frame, which fetches each varying value when it first needs it. */
final class Lane {
  private final Builder builder;
  private final Storage storage;
  private final Variance variance;
  private final Map<Value, Value> known = new HashMap<>();

  Lane(Builder builder, Storage storage, Variance variance, Frame frame, Value position) {
    this.builder = builder;
    this.storage = storage;
    this.variance = variance;
    known.put(frame.position(), position);
  }

  /** The node that copies a value into another that varies. */
  static Node copy(Value from, Value to, Origin origin) {
    return Node.derived(Primitive.CONVERT, List.of(from), List.of(to), origin);
  }

  static boolean isCopy(Node node) {
    return node.is(Primitive.CONVERT)
        && node.operand(0).type().equals(node.result().type());
  }

  Value read(Value value) {
    if (variance.varies(value) && !known.containsKey(value)) {
      storage.recipeOf(value).ifPresentOrElse(node -> run(node.withRole(Role.DERIVED)), () -> {
        Storage.Home home = storage.homeOf(value);
        known.put(value, builder.load(home.array(), read(home.frame().position())));
      });
    }
    return known.getOrDefault(value, value);
  }

  /** Emits a node for this lane alone. */
  void run(Node node) {
    if (isCopy(node)
        || (node.is(Primitive.ADD) && read(node.operand(1)).equals(Value.integer(0)))) {
      known.put(node.result(), read(node.operand(0)));
      return;
    }
    builder.at(node.origin());
    Cloner cloner = new Cloner(builder);
    node.inputs().forEach(input -> cloner.replace(input, read(input)));
    Region code =
        node.is(StripRoutine.IN_ORDER) ? node.region(0) : new Region(List.of(node), node.results());
    Lists.forEachPair(node.results(), cloner.splice(code), known::put);
  }

  /** Emits the store of a value in its array. */
  void write(Value value) {
    Storage.Home home = storage.homeOf(value);
    builder.effect(Memory.STORE, home.array(), read(home.frame().position()), read(value));
  }
}
