package dev.fluxion.processor.rule;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A {@code @VjpRule} as a JVP rule that can be differentiated again: one traced call for each row of the Jacobian. */
public final class TracedVjp {
  private final Builder builder;
  private final Elementwise each;
  private final List<Boolean> varies;
  private final boolean isVoid;
  private final Function<List<Value>, Optional<Value>> rule;

  private TracedVjp(
      Builder builder,
      List<Boolean> varies,
      boolean isVoid,
      Function<List<Value>, Optional<Value>> rule) {
    this.builder = builder;
    this.varies = varies;
    this.isVoid = isVoid;
    this.rule = rule;
    each = new Elementwise(builder);
  }

  /** Takes what emits the rule's call on its own parameters. */
  public static Ruled.Jvp asJvp(
      Builder builder,
      List<Boolean> varies,
      boolean isVoid,
      Function<List<Value>, Optional<Value>> rule) {
    return new Ruled.Jvp(varies, new TracedVjp(builder, varies, isVoid, rule)::pushForward);
  }

  private Optional<Value> pushForward(List<Value> paired, List<Value> outputs) {
    List<Value> arguments = new ArrayList<>();
    List<Value> tangents = new ArrayList<>();
    Iterator<Value> next = paired.iterator();
    for (boolean hasTangent : varies) {
      arguments.add(next.next());
      if (hasTangent) {
        tangents.add(next.next());
      }
    }
    Value direction = each.flatten(tangents);
    Value product = builder.value(Memory.NEW, direction.type(), each.size(outputs));
    each.forEachIndex(product, i -> {
      Value unit = each.zerosLike(product);
      builder.effect(Memory.STORE, unit, i, Value.number(Scalar.DOUBLE, 1));
      Value row = each.flatten(pullBack(arguments, each.unflatten(unit, outputs)));
      each.forEachIndex(
          row,
          j -> builder.effect(
              Memory.ACCUMULATE,
              product,
              i,
              builder.apply(Primitive.TIMES, builder.load(row, j), builder.load(direction, j))));
    });
    List<Value> found = each.unflatten(product, outputs);
    if (isVoid) {
      Lists.forEachPair(
          Lists.filter(tangents, tangent -> tangent.type().isArray()), found, each::assign);
    }
    return isVoid ? Optional.empty() : Optional.of(found.get(0));
  }

  /** Gives the adjoint of each argument that varies. */
  private List<Value> pullBack(List<Value> arguments, List<Value> seeds) {
    Iterator<Value> seed = seeds.iterator();
    List<Value> passed = new ArrayList<>();
    List<Optional<Value>> buffers = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      // A rule may use its arguments as workspace.
      passed.add(each.copy(argument));
      if (varies.get(i)) {
        Optional<Value> buffer = Optional.of(argument)
            .filter(array -> array.type().isArray())
            .map(array -> isVoid ? seed.next() : each.zerosLike(array));
        buffer.ifPresent(passed::add);
        buffers.add(buffer);
      }
    }
    seed.forEachRemaining(passed::add);
    Optional<Value> scalars = rule.apply(passed);
    PrimitiveIterator.OfInt position = IntStream.range(0, buffers.size()).iterator();
    return Lists.map(
        buffers,
        buffer -> buffer.orElseGet(() -> scalars.orElseThrow().type().isArray()
            ? builder.load(scalars.orElseThrow(), Value.integer(position.nextInt()))
            : scalars.orElseThrow()));
  }
}
