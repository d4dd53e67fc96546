package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs the arms of a branch for all lanes, and lets the mask choose among the results. That needs arms in
 * which a lane that should not be there can neither throw nor leave a trace.
 *
 * <p>What all lanes do alike, such as reading {@code x[j]}, is safe once any of them takes the arm.
 */
final class Blend {
  private static final int LARGEST_BRANCH = 40;

  private final Builder builder;
  private final Variance variance;
  private final Node branch;

  /** The uniform values of the arms. The variance has none for a branch that runs lane by lane. */
  private final Set<Value> uniform = new HashSet<>();

  Blend(Builder builder, Variance variance, Node branch) {
    this.builder = builder;
    this.variance = variance;
    this.branch = branch;
  }

  boolean isPossible() {
    return branch.is(Control.IF)
        && branch.regions().stream().mapToInt(Region::size).sum() <= LARGEST_BRANCH
        && givesDoubles(branch)
        && branch.regions().stream().flatMap(arm -> arm.nodes().stream()).allMatch(this::admit);
  }

  private static boolean givesDoubles(Node node) {
    return node.results().stream().allMatch(result -> result.type() == Scalar.DOUBLE);
  }

  private boolean admit(Node node) {
    if (node.regions().isEmpty() && variance.keepsUniform(node) && areUniform(node.operands())) {
      uniform.addAll(node.results());
      return !node.is(Control.THROW);
    }
    return isHarmless(node) || (isSum(node) && areUniform(node.operands().subList(0, 2)));
  }

  private boolean areUniform(List<Value> values) {
    return values.stream().allMatch(value -> !variance.varies(value) || uniform.contains(value));
  }

  private static boolean isHarmless(Node outer) {
    return !outer.anyNode(node -> !(node.is(Control.IF)
        ? givesDoubles(node)
        : Kernels.isArithmetic(node) || (node.op() instanceof Primitive op && op.isComparison())));
  }

  private static boolean isSum(Node node) {
    return node.op() instanceof Memory op
        && op.isUpdate()
        && node.role() != Role.PRIMAL
        && node.lastOperand().type() == Scalar.DOUBLE;
  }

  void emit() {
    select(branch, arm(0), arm(1));
  }

  private List<Value> arm(int position) {
    Region arm = branch.region(position);
    if (arm.nodes().stream().allMatch(Blend::isHarmless)) {
      return flat(arm);
    }
    Value mask = position == 0 ? branch.operand(0) : builder.not(branch.operand(0));
    Region taken = builder.region(() -> {
      arm.nodes().forEach(node -> flat(isSum(node) ? masked(node, mask) : node));
      return arm.yields();
    });
    return builder
        .branch(
            builder.value(StripRoutine.ANY, Scalar.BOOLEAN, mask),
            taken,
            new Region(List.of(), Lists.map(arm.yields(), value -> Value.zero(value.type()))),
            Lists.map(branch.results(), Value::fresh))
        .results();
  }

  private Node masked(Node sum, Value mask) {
    Value term = builder.select(mask, sum.lastOperand(), Value.zero(Scalar.DOUBLE));
    return sum.withOperands(List.of(sum.operand(0), sum.operand(1), term));
  }

  private List<Value> flat(Region arm) {
    arm.nodes().forEach(this::flat);
    return arm.yields();
  }

  private void flat(Node node) {
    if (node.is(Control.IF)) {
      select(node, flat(node.region(0)), flat(node.region(1)));
    } else {
      builder.append(node);
    }
  }

  private void select(Node choice, List<Value> ifTrue, List<Value> ifFalse) {
    for (int i = 0; i < choice.results().size(); i++) {
      builder.node(
          Primitive.SELECT,
          List.of(choice.operand(0), ifTrue.get(i), ifFalse.get(i)),
          List.of(choice.results().get(i)));
    }
  }
}
