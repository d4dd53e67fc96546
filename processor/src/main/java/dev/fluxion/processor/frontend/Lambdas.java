package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** The lambdas and method references that tracing has met, each of which is a class. */
final class Lambdas {
  private final Tracer tracer;
  private final Javac javac;
  private final Map<List<Object>, Lambda> byTree = new HashMap<>();
  private final Map<ClassInfo, Lambda> byClass = new HashMap<>();
  private final Set<Tree> keys = new HashSet<>();
  private final List<Constant> constants = new ArrayList<>();

  /** A lambda that a class's initialiser makes once, which is known by its identity. */
  private record Constant(Tree tree, Supplier<Lambda> lambda) {}

  Lambdas(Tracer tracer) {
    this.tracer = tracer;
    javac = tracer.javac;
  }

  /** Traces the making of a lambda or a method reference. */
  Value trace(MethodTrace trace, ExpressionTree tree) {
    return trace(trace, tree, keys.contains(tree) ? Lambda.Use.KEY : Lambda.Use.PLAIN);
  }

  Value trace(MethodTrace trace, ExpressionTree tree, Lambda.Use use) {
    List<Value> captured = new ArrayList<>();
    Optional<Receivers.Instance> self =
        trace.receivers.innermost().filter(unused -> usesReceiver(tree));
    Optional<ExpressionTree> bound = tree instanceof MemberReferenceTree reference
            && !Receivers.namesType(javac, reference.getQualifierExpression())
        ? Optional.of(reference.getQualifierExpression())
        : Optional.empty();
    List<VariableElement> variables = bound.isPresent() ? List.of() : tracer.captures.within(tree);
    if (bound.isPresent()) {
      captured.add(trace.expressions.trace(bound.get()).suggestHint("receiver"));
      trace.builder.effect(ObjectOp.REQUIRE_NON_NULL, captured.get(0));
    } else {
      self.ifPresent(instance -> captured.add(instance.value()));
      captured.addAll(Lists.map(variables, trace::read));
    }
    trace.at(tree);
    Lambda.Captured what = new Lambda.Captured(
        bound.map(unused -> captured.get(0).type()),
        self.filter(unused -> bound.isEmpty()).map(Receivers.Instance::type),
        variables);
    Lambda lambda = remember(
        tree,
        use,
        () -> new Lambda(
            tracer, tree, trace.owner, trace.name, trace.source, what, use, Optional.empty()));
    return trace.builder.value(lambda.creation(), lambda.info().type(), captured);
  }

  private Lambda remember(Tree tree, Lambda.Use use, Supplier<Lambda> maker) {
    List<Object> key = List.of(tree, use);
    if (!byTree.containsKey(key)) {
      Lambda lambda = maker.get();
      byTree.put(key, lambda);
      byClass.put(lambda.info(), lambda);
    }
    return Maps.get(byTree, key);
  }

  private boolean usesReceiver(Tree tree) {
    Element element = Syntax.refers(tree) ? javac.findElement(tree).orElse(null) : null;
    boolean member = tree instanceof IdentifierTree
        && element != null
        && !Syntax.isStatic(element)
        && (element.getKind().isField() || element.getKind() == ElementKind.METHOD);
    boolean inner = element != null
        && element.getKind() == ElementKind.CONSTRUCTOR
        && Syntax.isInner(Syntax.owner(element));
    return member
        || inner
        || Syntax.isKeyword(tree, "this")
        || Syntax.isKeyword(tree, "super")
        || Syntax.children(tree).stream().anyMatch(this::usesReceiver);
  }

  /** Notes that an argument, if it is a lambda, only gives what a comparator orders by. */
  void markAsKey(Tree argument) {
    keys.add(argument);
  }

  Optional<Lambda> of(ClassInfo type) {
    return Optional.ofNullable(byClass.get(type));
  }

  /** Notes the lambdas that a constant holds. */
  void noticeConstant(VariableTree declaration, SourceFile source) {
    if (!(javac.findElement(declaration).orElse(null) instanceof VariableElement constant
            && constant.getKind().isField()
            && Syntax.isStaticFinal(constant))
        || declaration.getInitializer() == null
        || javac.errors.in(source, declaration.getInitializer()).isPresent()
        || tracer.types.findRuntimeName(Syntax.owner(constant)).isEmpty()) {
      return;
    }
    Lambda.Captured nothing = new Lambda.Captured(Optional.empty(), Optional.empty(), List.of());
    String name = Syntax.name(constant).toLowerCase(Locale.ROOT);
    for (ConstantLambdas.Found found : ConstantLambdas.in(tracer, constant, declaration)) {
      constants.add(new Constant(
          found.tree(),
          () -> new Lambda(
              tracer,
              found.tree(),
              Syntax.owner(constant),
              name,
              source,
              nothing,
              Lambda.Use.PLAIN,
              Optional.of(found.identity().get()))));
    }
  }

  /** The constant lambdas of an interface. */
  List<ClassInfo> constantsOf(TypeElement type) {
    return constants.stream()
        .filter(constant -> javac.types.isSubtype(
            javac.types.erasure(javac.typeOf(constant.tree())), javac.types.erasure(type.asType())))
        .map(constant ->
            remember(constant.tree(), Lambda.Use.PLAIN, constant.lambda()).info())
        .toList();
  }
}
