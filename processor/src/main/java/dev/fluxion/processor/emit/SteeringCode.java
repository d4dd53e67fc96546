package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the calls that steer checkpointed loops and fixed points. */
final class SteeringCode {
  private static final CodeBlock TAPE = CodeBlock.of("tape");

  private SteeringCode() {}

  static Code of(Steering op, @Nullable Type result, List<Code> operands) {
    List<CodeBlock> arguments = Lists.map(operands, Code::block);
    if (op instanceof Steering.Open open) {
      arguments.add(0, TAPE);
      return Code.primary(
          "$T.$L($L)",
          TypeNames.of(Objects.requireNonNull(result)),
          open.method(),
          Code.commas(arguments));
    }
    CodeBlock receiver = arguments.remove(0);
    if (op instanceof Steering.Cue cue) {
      List<CodeBlock> first = cue.takesTape() ? List.of(TAPE) : List.of();
      return Code.primary(
          "$L.$L($L)", receiver, cue.method(), Code.commas(Lists.concat(first, arguments)));
    } else if (op instanceof Steering.Keep) {
      return Code.primary("$L.write($L)", receiver, arguments.get(0));
    } else if (op instanceof Steering.Take) {
      Type type = Objects.requireNonNull(result);
      return type.isReference()
          ? Code.primary("$L.<$T>readObject()", receiver, TypeNames.of(type))
          : Code.primary("$L.read$L()", receiver, ExpressionWriter.tapeKind(type))
              .narrowedTo(type);
    }
    return operands.get(0);
  }
}
