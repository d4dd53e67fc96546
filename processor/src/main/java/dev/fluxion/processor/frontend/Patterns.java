package dev.fluxion.processor.frontend;

import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Traces {@code instanceof}, with its type and record patterns. */
final class Patterns {
  private final MethodTrace trace;

  Patterns(MethodTrace trace) {
    this.trace = trace;
  }

  Value instanceOf(InstanceOfTree tree) {
    Value subject = trace.expressions.trace(tree.getExpression());
    return tree.getPattern() == null
        ? isInstance(subject, trace.javac.typeOf(tree.getType()))
        : match(subject, tree.getPattern());
  }

  Value isInstance(Value subject, TypeMirror type) {
    if (!subject.type().isReference() || type.getKind().isPrimitive()) {
      throw new Untraceable("a primitive pattern");
    }
    Template code = Template.of(
        Template.Form.STATEMENT,
        trace.tracer.bridges.classObject(type),
        ".isInstance(",
        Template.LOOSE,
        ")");
    return trace.builder.value(
        new ObjectOp.Test(code, trace.types.instancesOf(type)), Scalar.BOOLEAN, subject);
  }

  /** Tests a subject against a pattern, and binds its variables if it matches. */
  Value match(Value subject, Tree pattern) {
    TypeMirror type = typeOf(pattern);
    return trace.choose(
        pattern,
        isInstance(subject, type),
        () -> bind(trace.conversions.coerce(subject, trace.types.erasure(type)), pattern),
        () -> Value.FALSE);
  }

  private TypeMirror typeOf(Tree pattern) {
    return pattern instanceof BindingPatternTree binding
        ? trace.javac.elementOf(binding.getVariable()).asType()
        : trace.javac.typeOf(pattern);
  }

  /** Matches a subject that is known to have the pattern's type. */
  private Value bind(Value subject, Tree pattern) {
    if (pattern instanceof BindingPatternTree binding) {
      trace.assign((VariableElement) trace.javac.elementOf(binding.getVariable()), subject);
    }
    List<Tree> nested = Lists.filter(Syntax.children(pattern), tree -> tree instanceof PatternTree);
    return nested.isEmpty()
        ? Value.TRUE
        : components(subject, (DeclaredType) typeOf(pattern), nested, 0);
  }

  /** A pattern wraps whatever an accessor throws. */
  private Value read(ExecutableElement accessor, Value record) {
    Supplier<List<Value>> call = () -> trace.invoker.invoke(CallSite.of(accessor), List.of(record));
    if (trace.javac.declaration(accessor).isEmpty()
        || !trace.javac.hostView.hasClass("java.lang.MatchException")) {
      return call.get().get(0);
    }
    CallSite describe = CallSite.of(trace.javac.jdkMethod("java.lang.Throwable", "toString", 0));
    return Attempts.rethrowing(
            trace.builder,
            call,
            failure -> trace.throwNew(
                "MatchException",
                List.of(trace.invoker.invoke(describe, List.of(failure)).get(0), failure)))
        .get(0);
  }

  private Value components(Value subject, DeclaredType record, List<Tree> patterns, int position) {
    if (position == patterns.size()) {
      return Value.TRUE;
    }
    Types types = trace.javac.types;
    ExecutableElement accessor =
        ((TypeElement) record.asElement()).getRecordComponents().get(position).getAccessor();
    TypeMirror type = ((ExecutableType) types.asMemberOf(record, accessor)).getReturnType();
    Value component = trace.conversions.coerce(read(accessor, subject), trace.types.erasure(type));
    Tree pattern = patterns.get(position);
    boolean takesApart =
        Syntax.children(pattern).stream().anyMatch(t -> t instanceof ExpressionTree);
    boolean total = !takesApart
        && (!(pattern instanceof BindingPatternTree)
            || types.isSubtype(types.erasure(type), types.erasure(typeOf(pattern))));
    return trace.choose(
        pattern,
        total ? bind(component, pattern) : match(component, pattern),
        () -> components(subject, record, patterns, position + 1),
        () -> Value.FALSE);
  }
}
