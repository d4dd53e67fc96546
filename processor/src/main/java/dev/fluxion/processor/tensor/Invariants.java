package dev.fluxion.processor.tensor;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives the host what is the same for all elements of a tensor, so that no object is left in its formula.
 *
 * <p>What moves stays under the conditions that move too. A condition that differs between elements cannot
 * guard it, so under one, only pure steps and the ways through objects move.
 */
final class Invariants extends Rewriter {
  /** What is left, in terms of the {@link #inputs}. */
  final Region rest;

  private final Builder host;
  private final Set<Value> invariant = new HashSet<>();
  private final Map<Value, Value> inputs = new LinkedHashMap<>();

  /** The condition under which the current node runs, as far as the host knows it. */
  private Value guard = Value.TRUE;

  private boolean isCertain = true;

  /** Emits the host's part of a function of a lambda and indices. Throws {@link StaysOpen} if the rest is no formula. */
  Invariants(Builder host, Procedure function, Value lambda) {
    super(function);
    this.host = host;
    invariant.add(lambda);
    replace(function.parameters().get(0), lambda);
    Region remaining = rewrite(function.body());
    Admission.check(remaining, invariant);
    rest = new Closing(function).rewrite(remaining);
  }

  List<Value> inputs() {
    return List.copyOf(inputs.values());
  }

  /** Emits what the launch takes for each input. An array is copied, as the backward sweep may read it again. */
  List<Value> operands() {
    return Lists.map(inputs.keySet(), value -> {
      if (!value.type().isArray()) {
        return value;
      }
      Type type = Maps.get(inputs, value).type();
      Supplier<Value> copy = () ->
          type.isArray() ? host.apply(Memory.CLONE, value) : TensorClass.vectorOf(host, value);
      return host.choose(host.isNull(value), () -> Value.zero(type), copy)
          .suggestName(value.label() + "Copy");
    });
  }

  @Override
  protected void rewrite(Node node) {
    if (!node.anyNode(inner -> !canMove(inner)) && isInvariant(node)) {
      move(withRewrittenOperands(node));
    } else if (node.is(TensorClass.REQUIRE_ITEM)) {
      requireItem(node.operand(0));
    } else if (!node.is(Control.IF)) {
      super.rewrite(node);
    } else if (isInvariant(node.operand(0))) {
      decided(node);
    } else {
      boolean outer = isCertain;
      isCertain = false;
      super.rewrite(node);
      isCertain = outer;
    }
  }

  /** A formula checks only indices, and this one is in range exactly if there is one element. */
  private void requireItem(Value tensor) {
    Value position =
        builder.subtract(Value.integer(1), builder.value(TensorOp.COUNT, Scalar.INT, tensor));
    builder.runAs(
        Role.PRIMAL, () -> builder.value(TensorOp.READ_FLAT, Scalar.DOUBLE, tensor, position));
  }

  private boolean canMove(Node node) {
    if (node.is(Control.IF) || node.isPure()) {
      return true;
    } else if (node.op() instanceof TensorOp query) {
      return isCertain && query.isQuery() && !query.isRead();
    } else if (node.is(Conduct.Trait.MEASURES)) {
      return isCertain;
    } else if (node.is(Memory.LOAD)) {
      return node.result().type().isReference()
          || (isCertain && node.result().type().isFloating());
    }
    return node.isRead()
        || (node.isRepeatable()
            && !(node.op() instanceof Primitive || node.op() instanceof Library));
  }

  private boolean isInvariant(Node node) {
    return resolve(List.copyOf(node.inputs())).stream().allMatch(this::isInvariant);
  }

  private boolean isInvariant(Value value) {
    return value.isConstant() || invariant.contains(value);
  }

  /** A node with its regions as they are, apart from the values that have been replaced. */
  private Node withRewrittenOperands(Node node) {
    Rewriter plain = new Rewriter(builder);
    node.captured().forEach(value -> plain.replace(value, resolve(value)));
    return node.withRegions(Lists.map(node.regions(), plain::rewrite));
  }

  private void move(Node node) {
    List<Value> results = node.results();
    if (guard.equals(Value.TRUE) || node.isPure()) {
      host.append(node);
    } else {
      results = Lists.map(results, Value::fresh);
      Region skipped =
          new Region(List.of(), Lists.map(results, result -> Value.zero(result.type())));
      host.branch(guard, new Region(List.of(node), node.results()), skipped, results);
      replace(node.results(), results);
    }
    invariant.addAll(results);
  }

  /** A branch that all elements take alike. If one arm only throws, the host does that. */
  private void decided(Node branch) {
    for (int arm = 0; arm < 2; arm++) {
      List<Region> regions = new ArrayList<>(List.of(Region.EMPTY, Region.EMPTY));
      regions.set(arm, branch.region(arm).withYields(List.of()));
      Node check = branch.withRegions(regions).withResults(List.of());
      if (branch.region(arm).alwaysThrows()
          && isInvariant(check)
          && (isCertain || check.anyNode(Invariants::refusesClass))) {
        move(withRewrittenOperands(check));
        Lists.forEachPair(branch.results(), splice(branch.region(1 - arm)), this::supersede);
        return;
      }
    }
    Value condition = branch.operand(0);
    builder.append(branch.withRegions(
        List.of(under(condition, branch.region(0)), under(host.not(condition), branch.region(1)))));
  }

  /** That exception is Fluxion's own, so it may come before an element would reach it. */
  private static boolean refusesClass(Node node) {
    return node.is(Control.THROW)
        && node.operand(0).type().equals(ObjectType.runtime("UnknownClassException"));
  }

  private Region under(Value condition, Region arm) {
    Value outer = guard;
    guard = outer.equals(Value.TRUE) ? condition : host.apply(Primitive.AND, outer, condition);
    Region rewritten = rewrite(arm);
    guard = outer;
    return rewritten;
  }

  /** Puts an input in the place of each of the host's values, and reads arrays of numbers as tensors. */
  private final class Closing extends Rewriter {
    Closing(Procedure function) {
      super(function);
    }

    @Override
    public Region rewrite(Region region) {
      region.forEachUse(value -> {
        if (invariant.contains(value)) {
          Type type = value.type().isArray() && value.type().isDifferentiable()
              ? TensorOp.TENSOR
              : value.type();
          replace(value, inputs.computeIfAbsent(value, unused -> Value.named(type, value.label())));
        }
      });
      return super.rewrite(region);
    }

    @Override
    protected void rewrite(Node node) {
      if (node.is(Memory.LOAD) && TensorClass.isTensor(node.operand(0))) {
        Value number = builder.as(
            Role.PRIMAL, () -> builder.value(TensorOp.READ, Scalar.DOUBLE, node.operands()));
        supersede(node.result(), builder.convert(number, node.result().type()));
      } else {
        super.rewrite(node);
      }
    }
  }
}
