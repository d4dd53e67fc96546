package dev.fluxion.processor.frontend;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** The objects that {@code this} and the implicit receivers of a body stand for, and what they have captured. */
final class Receivers {
  private final MethodTrace trace;
  private final Javac javac;

  /** The innermost instance at hand. A constructor has only its outer one until it has called {@code super}. */
  private @Nullable Instance innermost;

  record Instance(TypeElement type, Value value) {}

  Receivers(MethodTrace trace) {
    this.trace = trace;
    javac = trace.javac;
  }

  void bind(TypeElement type, Value value) {
    innermost =
        new Instance(type, trace.conversions.coerce(value, trace.types.erasure(type.asType())));
  }

  Optional<Instance> innermost() {
    return Optional.ofNullable(innermost);
  }

  /** Evaluates what stands before a member's name, and gives the object that the member is used on. */
  Optional<Value> of(ExpressionTree name, Element member) {
    if (name instanceof MemberSelectTree select && !namesType(javac, select.getExpression())) {
      Value qualifier = trace.expressions.trace(select.getExpression());
      return Syntax.isStatic(member) ? Optional.empty() : Optional.of(qualifier);
    }
    if (Syntax.isStatic(member)) {
      return Optional.empty();
    }
    TypeElement owner = Syntax.owner(member);
    boolean inherits = !member.getModifiers().contains(Modifier.PRIVATE);
    return Optional.of(require(type -> type.equals(owner) || (inherits && inherits(type, member))));
  }

  private boolean inherits(TypeElement type, Element member) {
    boolean visible = member.getModifiers().contains(Modifier.PUBLIC)
        || member.getModifiers().contains(Modifier.PROTECTED)
        || trace.javac.packageOf(type).equals(trace.javac.packageOf(member));
    return visible && javac.supertypesOf(type).contains(Syntax.owner(member));
  }

  static boolean namesType(Javac javac, ExpressionTree tree) {
    return tree instanceof ParameterizedTypeTree
        || tree instanceof ArrayTypeTree
        || tree instanceof AnnotatedTypeTree
        || (Syntax.isName(tree)
            && javac
                .findElement(tree)
                .filter(e -> e instanceof TypeElement || e instanceof TypeParameterElement)
                .isPresent());
  }

  /** The value of {@code this} or {@code super}, qualified or not. */
  Value keyword(ExpressionTree tree) {
    return require(classNamedBy(tree)::equals);
  }

  TypeElement classNamedBy(ExpressionTree keyword) {
    if (!(keyword instanceof MemberSelectTree select)) {
      return trace.owner;
    }
    TypeElement named = (TypeElement) javac.elementOf(select.getExpression());
    return named.getKind().isInterface() && Syntax.isKeyword(keyword, "super")
        ? trace.owner
        : named;
  }

  /** The outer instance for a new object of a class, if that is an inner one. */
  Optional<Value> outerFor(TypeElement type) {
    if (!Syntax.isInner(type)) {
      return Optional.empty();
    }
    TypeElement outer = Syntax.enclosingClass(type).orElseThrow();
    boolean inherited =
        !Syntax.isLocalClass(type) && !type.getModifiers().contains(Modifier.PRIVATE);
    // An anonymous class among the arguments of super(...) has none.
    return find(each ->
            each.equals(outer) || (inherited && javac.supertypesOf(each).contains(outer)))
        .or(() -> Optional.of(Value.zero(trace.types.erasure(outer.asType()))));
  }

  /** Binds the variables from outside a local class that a body within it uses, unless they are bound. */
  void bindCaptured(Collection<VariableElement> variables) {
    for (VariableElement variable : variables) {
      if (trace.bindings.find(new Slot.Local(variable)).isEmpty()) {
        instance(type -> trace.tracer.captures.of(type).contains(variable))
            .ifPresent(holder -> trace.assign(
                variable,
                read(trace.tracer.fields.captured(holder.type(), variable), holder.value())));
      }
    }
  }

  private Value require(Predicate<TypeElement> wanted) {
    return find(wanted)
        .orElseThrow(() -> new Untraceable("a use of the object under construction"));
  }

  private Optional<Value> find(Predicate<TypeElement> wanted) {
    return instance(wanted).map(Instance::value);
  }

  /** Goes outwards from the innermost instance, to the first of a class that passes the test. */
  private Optional<Instance> instance(Predicate<TypeElement> wanted) {
    Instance current = innermost;
    while (current != null && !wanted.test(current.type())) {
      current = Syntax.isInner(current.type())
          ? new Instance(
              Syntax.enclosingClass(current.type()).orElseThrow(),
              read(trace.tracer.fields.outer(current.type()), current.value()))
          : null;
    }
    return Optional.ofNullable(current);
  }

  /** Such a read cannot fail, so it goes if nothing uses it. */
  private Value read(Field field, Value holder) {
    return trace.builder.as(Role.DERIVED, () -> trace.builder.get(field, List.of(holder)));
  }
}
