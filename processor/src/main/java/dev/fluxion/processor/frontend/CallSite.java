package dev.fluxion.processor.frontend;

import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * What the source says about a call.
 *
 * @param caller the class that it stands in
 * @param operandTypes the static types of its receiver, if it has one, and of its arguments
 */
record CallSite(
    ExecutableElement method,
    TypeElement caller,
    List<TypeMirror> operandTypes,
    Set<Feature> features) {
  enum Feature {
    /** It is {@code super.m()}, and so not virtual. */
    SUPER,
    /** Its receiver is {@code System.out} or {@code System.err}. */
    CONSOLE,
    /** It is handed a function that is not written on the spot. */
    UNSEEN_FUNCTION
  }

  /** A call of which only the method's declaration is known. */
  static CallSite of(ExecutableElement method) {
    return new CallSite(method, Syntax.owner(method), Bridges.operandTypes(method), Set.of());
  }

  /** The same, with the static type of the receiver. */
  static CallSite on(TypeMirror receiver, ExecutableElement method) {
    List<TypeMirror> operands = Bridges.operandTypes(method);
    operands.set(0, receiver);
    return new CallSite(method, Syntax.owner(method), operands, Set.of());
  }

  boolean is(Feature feature) {
    return features.contains(feature);
  }
}
