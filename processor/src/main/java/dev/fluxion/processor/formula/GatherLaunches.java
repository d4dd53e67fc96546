package dev.fluxion.processor.formula;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Printer;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Emits the launches of a formula's gathers. The operands of an elementwise sum have one adjoint between them,
 * which may be the seed itself. Where their sizes allow, they share its storage.
 */
final class GatherLaunches {
  private final Builder builder;
  private final Value seed;
  private final List<Value> inputs;
  private final IntFunction<Value> shadowOf;

  GatherLaunches(Builder builder, Value seed, List<Value> inputs, IntFunction<Value> shadowOf) {
    this.builder = builder;
    this.seed = seed;
    this.inputs = inputs;
    this.shadowOf = shadowOf;
  }

  /** Takes each gather by the position of its input. */
  void emit(Map<Integer, Formula> gathers) {
    Map<Object, List<Integer>> alike = new LinkedHashMap<>();
    gathers.forEach((input, gather) -> Maps.add(
        alike,
        gather.isFlat() ? Printer.printAnonymously(gather.asProgram().entry()) : input,
        input));
    for (List<Integer> group : alike.values()) {
      int first = group.get(0);
      Formula gather = Maps.get(gathers, first);
      boolean copies = copiesSeed(gather);
      List<Integer> sharing = copies ? group : Lists.from(group, 1);
      Value model = copies ? seed : inputs.get(first);
      if (copies) {
        share(seed, model, sharing);
      } else {
        builder.when(isReadable(first, gather), () -> share(launch(first, gather), model, sharing));
      }
      for (int input : sharing) {
        Value isLeft = builder.as(
            Role.DERIVED,
            () -> builder.apply(
                Primitive.AND, builder.not(hasCountOf(model, input)), isReadable(input, gather)));
        builder.when(isLeft, () -> launch(input, Maps.get(gathers, input)));
      }
    }
  }

  private Value launch(int input, Formula gather) {
    List<Value> operands = Lists.concat(List.of(inputs.get(input)), inputs);
    operands.add(seed);
    Value term = builder.value(new Launch.Compute(gather), TensorOp.TENSOR, operands);
    absorb(input, term.suggestHint("gathered"));
    return term;
  }

  private void share(Value term, Value model, List<Integer> sharing) {
    sharing.forEach(input -> builder.when(hasCountOf(model, input), () -> absorb(input, term)));
  }

  private void absorb(int input, Value term) {
    builder.effect(TensorOp.ABSORB, shadowOf.apply(input), term);
  }

  /** Whether it is {@code place < seed.count() ? seed[place] : 0}. */
  private static boolean copiesSeed(Formula gather) {
    Map<Value, Node> makers = gather.body().definitions();
    Value seed = gather.inputs().get(gather.inputs().size() - 1);
    Value place = gather.indices().get(0);
    Node branch = makers.get(gather.body().yields().get(0));
    if (!gather.isFlat()
        || branch == null
        || !branch.is(Control.IF)
        || branch.results().size() != 1) {
      return false;
    }
    Node test = makers.get(branch.operand(0));
    return test != null
        && test.is(Primitive.LESS)
        && test.operand(0).equals(place)
        && applies(makers.get(test.operand(1)), TensorOp.COUNT, seed)
        && applies(makers.get(branch.region(0).yields().get(0)), TensorOp.READ_FLAT, seed, place)
        && branch.region(1).yields().get(0).isConstantZero();
  }

  private static boolean applies(@Nullable Node node, Op op, Value... operands) {
    return node != null && node.applies(op, operands);
  }

  private Value hasCountOf(Value model, int input) {
    return test(TensorOp.HAVE_SAME_COUNT, model, inputs.get(input));
  }

  /** A tensor that is null or of another rank cannot have been read, or the formula had thrown. */
  private Value isReadable(int input, Formula gather) {
    Value tensor = inputs.get(input);
    return gather.isFlat()
        ? test(Primitive.NOT_EQUAL, tensor, Value.zero(tensor.type()))
        : test(TensorOp.HAS_RANK, tensor, Value.integer(gather.indices().size()));
  }

  private Value test(Op op, Value left, Value right) {
    return builder.as(Role.DERIVED, () -> builder.value(op, Scalar.BOOLEAN, left, right));
  }
}
