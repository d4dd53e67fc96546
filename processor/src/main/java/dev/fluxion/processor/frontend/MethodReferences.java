package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Traces the call that a method reference stands for. */
final class MethodReferences {
  private final MethodTrace trace;
  private final Javac javac;

  MethodReferences(MethodTrace trace) {
    this.trace = trace;
    javac = trace.javac;
  }

  /**
   * Gives the method's result, unless it is {@code void}.
   *
   * @param values the bound receiver if there is one, and the function's arguments
   * @param types the types of those arguments
   */
  List<Value> call(MemberReferenceTree tree, List<Value> values, List<? extends TypeMirror> types) {
    ExpressionTree qualifier = tree.getQualifierExpression();
    boolean constructs = tree.getMode() == MemberReferenceTree.ReferenceMode.NEW;
    if (constructs && javac.typeOf(qualifier).getKind() == TypeKind.ARRAY) {
      return List.of(trace.arrays.allocate(
          javac.typeOf(qualifier), trace.conversions.coerce(values, List.of(Scalar.INT))));
    }
    ExecutableElement method = (ExecutableElement) javac.elementOf(tree);
    boolean hasReceiver = !constructs && !Syntax.isStatic(method);
    int count = values.size() - (hasReceiver ? 1 : 0);
    List<Value> operands = new ArrayList<>(values.subList(0, values.size() - count));
    if (constructs) {
      trace.receivers.outerFor(Syntax.owner(method)).ifPresent(operands::add);
    }
    List<? extends TypeMirror> argumentTypes = Lists.from(types, types.size() - count);
    operands.addAll(packed(method, Lists.from(values, values.size() - count), argumentTypes));
    if (constructs) {
      operands.addAll(Lists.map(trace.tracer.captures.of(Syntax.owner(method)), trace::read));
    }
    CallSite written =
        trace.calls.site(method, constructs ? Optional.empty() : Optional.of(qualifier), List.of());
    CallSite site = new CallSite(
        method,
        written.caller(),
        Lists.concat(written.operandTypes(), argumentTypes),
        written.features());
    return Lists.map(
        trace.invoker.invoke(site, operands),
        result -> narrowed(result, method, hasReceiver, site));
  }

  /** A generic result has to be cast to its own box before it can be converted to another primitive. */
  private Value narrowed(
      Value result, ExecutableElement method, boolean hasReceiver, CallSite site) {
    if (!hasReceiver
        || !(site.operandTypes().get(0) instanceof DeclaredType receiver)
        || method.getReturnType().getKind() != TypeKind.TYPEVAR) {
      return result;
    }
    return trace.conversions.coerce(
        result,
        trace.types.erasure(
            ((ExecutableType) javac.types.asMemberOf(receiver, method)).getReturnType()));
  }

  private List<Value> packed(
      ExecutableElement method, List<Value> arguments, List<? extends TypeMirror> types) {
    if (!Calls.isSpread(trace.javac, method, types)) {
      return arguments;
    }
    int last = method.getParameters().size() - 1;
    TypeMirror array = javac.types.erasure(method.getParameters().get(last).asType());
    List<Supplier<Value>> items = Lists.map(Lists.from(arguments, last), value -> () -> value);
    return Lists.concat(arguments.subList(0, last), List.of(trace.arrays.of(array, items)));
  }
}
