package dev.fluxion.processor.transpose;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Writes;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Transposes the entry, whose two sweeps are one function with the seed in between. */
final class EntrySweeps {
  private static final Type SEED = ObjectType.runtime("Seed");

  private final Sweeps sweeps;
  private final Builder builder;
  private final Procedure entry;
  private final List<Reordered> reordered = new ArrayList<>();
  private final List<ObjectArray> objectArrays = new ArrayList<>();

  /** An input whose final contents have a seed, which the entry takes after that of its result. */
  private record ObjectArray(Value array, Value shadow, Value seed) {}

  /**
   * An argument whose rows the method replaces. Its buffer goes by position, while a shadow's rows
   * move with the array's own, so it gets a shadow apart from its buffer.
   *
   * @param initial the shadow's rows, in the order that they have on entry
   */
  private record Reordered(Value buffer, Value shadow, Value initial) {}

  EntrySweeps(Sweeps sweeps) {
    this.sweeps = sweeps;
    builder = sweeps.builder;
    entry = sweeps.linear.program().entry();
  }

  Procedure transpose() {
    List<Value> primal = Lists.filter(entry.parameters(), value -> !sweeps.linear.isTangent(value));
    List<Value> yields = entry.body().yields();
    List<Value> value = yields.subList(0, yields.size() / 2);
    List<Value> seed = Lists.map(
        value,
        result ->
            result.type().isDifferentiable() ? result.fresh("seed") : Value.named(SEED, "seed"));
    findArraysOfObjects();
    Lists.forEachPair(Lists.from(yields, value.size()), seed, sweeps.given::put);
    Builder.Built<List<Value>> buffers = builder.build(() -> withBuffers(primal));
    List<Value> parameters = buffers.result();
    List<Node> nodes = new ArrayList<>(buffers.nodes());

    List<Node> backward = builder.collect(() -> {
      TapeRecord record = new TapeRecord(Map.of(), true);
      nodes.addAll(sweeps.region(entry.body(), primal, record, () -> sow(seed)));
      reordered.forEach(
          argument -> builder.effect(Routine.ASSIGN, argument.buffer(), argument.initial()));
    });
    nodes.addAll(backward);
    List<Value> adjoints = Lists.map(
        Lists.filter(entry.parameters(), sweeps.linear.derivatives()::contains),
        input -> sweeps.linear.isTangent(input)
            ? sweeps.take(input)
            : parameters.get(primal.indexOf(input)));
    return entry.with(
        entry.id(),
        Lists.concat(Lists.concat(parameters, seed), Lists.map(objectArrays, ObjectArray::seed)),
        new Region(nodes, Lists.concat(value, adjoints)));
  }

  private void findArraysOfObjects() {
    List<Value> parameters = entry.parameters();
    for (int i = 1; i < parameters.size(); i++) {
      Value shadow = parameters.get(i);
      if (sweeps.linear.isShadow(shadow)
          && shadow.type().isArray()
          && !shadow.type().isDifferentiable()) {
        Value array = parameters.get(i - 1);
        objectArrays.add(new ObjectArray(array, shadow, Value.named(SEED, array.name() + "Seed")));
      }
    }
  }

  private List<Value> withBuffers(List<Value> parameters) {
    Program program = sweeps.linear.program();
    Heap heap = new Heap(program);
    BitSet written = new Writes(program, heap).of(entry);
    return Lists.map(parameters, shadow -> {
      if (!sweeps.linear.isShadow(shadow)
          || !shadow.type().isDifferentiable()
          || heap.reachable(shadow).stream()
              .noneMatch(l -> heap.typeOf(l).rank() > 1 && written.get(l))) {
        return shadow;
      }
      Value buffer = shadow.fresh();
      Value initial =
          builder.apply(Routine.ZEROS_LIKE, buffer).suggestName(shadow.name() + "Initial");
      builder.node(Routine.COPY_ROWS, List.of(initial), List.of(shadow));
      reordered.add(new Reordered(buffer, shadow, initial));
      return buffer;
    });
  }

  private void sow(List<Value> seeds) {
    for (Value seed : seeds) {
      Value derivative = entry.body().yields().get(1);
      if (seed.type().equals(SEED)) {
        builder.effect(Routine.SOW, seed, entry.body().yields().get(0), derivative);
      } else if (seed.type().isArray()) {
        builder.effect(
            Routine.REQUIRE_SHAPE,
            seed,
            Value.text("seed"),
            entry.body().yields().get(0),
            Value.text("the result"));
        builder.effect(Routine.ADD, derivative, seed);
      } else {
        sweeps.contribute(derivative, seed);
      }
    }
    objectArrays.forEach(
        input -> builder.effect(Routine.SOW, input.seed(), input.array(), input.shadow()));
    for (Reordered argument : reordered) {
      builder.effect(
          Routine.ADD_FINAL,
          Value.text(argument.buffer().name()),
          argument.shadow(),
          argument.buffer());
    }
  }
}
