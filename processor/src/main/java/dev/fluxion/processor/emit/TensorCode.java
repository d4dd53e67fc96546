package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the operations on tensors, as calls of their own methods or of the runtime's {@code Tensors}. */
final class TensorCode {

  private static final CodeBlock TAPE = CodeBlock.of("tape");

  private TensorCode() {}

  static Code of(TensorOp op, @Nullable Type result, List<Code> operands) {
    return switch (op) {
      case RANK, SIZE, COUNT -> onTensor(Names.camelCase(op), operands);
      case READ -> onTensor("get", operands);
      case TO_ARRAY ->
        onTensor(
            Objects.requireNonNull(result).element() == Scalar.FLOAT ? "toFloatArray" : "toArray",
            operands);
      case READ_FLAT -> call("Primitives", "flat", List.of(), operands);
      case SHAPE -> call("Shapes", "of", List.of(), operands);
      default -> call(Names.camelCase(op), op.needsTape() ? List.of(TAPE) : List.of(), operands);
    };
  }

  /** Takes the constant that holds the launch's kernel. */
  static Code of(Launch launch, CodeBlock kernel, List<Code> operands) {
    return call(
        launch instanceof Launch.Scatter ? "scatter" : "compute", List.of(TAPE, kernel), operands);
  }

  static Code shadow(List<Code> operands) {
    return call("shadow", List.of(TAPE), operands);
  }

  private static Code call(String method, List<CodeBlock> first, List<Code> operands) {
    return call("Tensors", method, first, operands);
  }

  private static Code call(
      String owner, String method, List<CodeBlock> first, List<Code> operands) {
    return Code.primary(
        "$T.$L($L)",
        TypeNames.ofClass(ObjectType.tensor(owner)),
        method,
        Code.commas(Lists.concat(first, Lists.map(operands, Code::block))));
  }

  private static Code onTensor(String method, List<Code> operands) {
    return Code.primary(
        "$L.$L($L)",
        operands.get(0).atLeast(Code.Precedence.PRIMARY),
        method,
        Code.commas(Lists.map(Lists.from(operands, 1), Code::block)));
  }
}
