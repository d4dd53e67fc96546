package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.rule.Ruled;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/**
 * A method that gives the derivative of another.
 *
 * @param operands one for the target's receiver, if it has one, and one for each parameter
 */
record Rule(Kind kind, ExecutableElement method, ExecutableElement target, List<Operand> operands) {

  enum Kind {
    JVP("JvpRule"),
    VJP("VjpRule");

    final String annotation;

    Kind(String annotation) {
      this.annotation = annotation;
    }
  }

  /**
   * The rule's parameter for one of the target's.
   *
   * @param varies whether the rule gives the derivative with respect to it
   */
  record Operand(VariableElement parameter, boolean varies) {
    boolean isArray() {
      return parameter.asType().getKind() == TypeKind.ARRAY;
    }
  }

  /** For each operand, whether the rule gives the derivative with respect to it. */
  List<Boolean> varies() {
    return Lists.map(operands, Operand::varies);
  }

  /** The records that have tangents, by position. */
  Map<Integer, TypeElement> records() {
    Map<Integer, TypeElement> records = new TreeMap<>();
    RuleRecords.of(target.getReturnType()).ifPresent(type -> records.put(Ruled.RESULT, type));
    IntStream.range(0, operands.size())
        .filter(i -> operands.get(i).varies())
        .forEach(i -> RuleRecords.of(operands.get(i).parameter().asType())
            .ifPresent(type -> records.put(i, type)));
    return records;
  }
}
