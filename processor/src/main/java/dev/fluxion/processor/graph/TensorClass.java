package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What the analyses see of tensors. A tensor is an object with one number in it, which stands for all its
 * elements. Its shadow is another tensor.
 */
public final class TensorClass {
  public static final ShadowClass SHADOWS = ShadowClass.existing(TensorOp.TENSOR);

  public static final ClassInfo INFO = new ClassInfo(
      TensorOp.TENSOR.binaryName(),
      ClassInfo.Kind.OTHER,
      TensorOp.TENSOR,
      Set.of(
          TensorOp.TENSOR.binaryName(),
          "dev.fluxion.runtime.Block",
          "dev.fluxion.runtime.Summable",
          "java.lang.AutoCloseable",
          "java.io.Serializable",
          "java.lang.Object"),
      Template.of(Template.Form.LOOSE, Template.TIGHT, " instanceof ", TensorOp.TENSOR),
      SHADOWS,
      List::of);

  public static final Field ELEMENTS = new Field(
      INFO.name(),
      "elements",
      Scalar.DOUBLE,
      TensorOp.TENSOR,
      Field.Mutability.FIXED,
      true,
      Template.NONE,
      Template.NONE,
      SHADOWS);

  /** The runtime's class with the operations. */
  public static final ObjectType OPERATIONS = ObjectType.tensor("Tensors");

  /** Checks that a tensor has one element. */
  public static final Foreign REQUIRE_ITEM = measuring("requireItem", 1);

  private TensorClass() {}

  public static boolean isTensor(Value value) {
    return value.type().equals(TensorOp.TENSOR);
  }

  public static boolean isOperation(Node node) {
    return node.op() instanceof TensorOp
        || node.op() instanceof Launch
        || node.op() instanceof TensorDerivative;
  }

  /** Whether a node finds a tensor's shadow. */
  public static boolean resolves(Node node) {
    return node.op() instanceof ObjectOp.Resolve resolve && resolve.of().equals(SHADOWS);
  }

  public static boolean isUsedIn(Program program) {
    return program.anyEmittedNode(node -> isOperation(node) || resolves(node));
  }

  /** Whether a node gives a new tensor that has elements. */
  public static boolean computes(Node node) {
    return node.op() instanceof Launch.Compute || node.is(TensorOp.OF) || node.is(TensorOp.CONFORM);
  }

  /** The positions of the operands whose numbers a node's result may depend on. */
  public static List<Integer> sources(Node node) {
    if (node.op() instanceof Launch.Compute compute) {
      Formula formula = compute.formula();
      Set<Value> read = formula.differentiatedTensors();
      return IntStream.range(0, formula.inputs().size())
          .filter(i -> read.contains(formula.inputs().get(i))
              || formula.inputs().get(i).type().isFloating())
          .mapToObj(i -> i + 1)
          .toList();
    }
    boolean converts = computes(node)
        || node.is(TensorOp.TO_ARRAY)
        || (node.op() instanceof TensorOp op && op.isRead());
    return converts ? List.of(0) : List.of();
  }

  /**
   * Makes a tensor of an array's numbers. No tensor operation takes an array but a copy that is made
   * for it, so the passes that follow reads of memory need know only of that copy, in tangents too.
   */
  public static Value copyOf(Builder builder, Value array, Value outline) {
    return builder.value(
        TensorOp.OF,
        TensorOp.TENSOR,
        builder.apply(Memory.CLONE, array).suggestHint("numbers"),
        outline);
  }

  /** The same, as a loose vector. */
  public static Value vectorOf(Builder builder, Value array) {
    return copyOf(
        builder, array, builder.value(TensorOp.OUTLINE, TensorOp.TENSOR, builder.length(array)));
  }

  /** Calls a method of the runtime that learns only the shapes of the tensors that it takes. */
  public static Foreign measuring(String method, int operands) {
    return new Foreign(
        Template.call(OPERATIONS, method, 0, operands), Conduct.MEASURING, "Tensors." + method);
  }
}
