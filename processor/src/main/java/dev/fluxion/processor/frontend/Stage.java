package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.fluxion.processor.graph.Lists;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/**
 * One call in a stream's pipeline that has a model.
 *
 * @param method what is called, or for {@code collect(Collectors.x())}, the method {@code x}
 * @param nest that collector, if its model is a fold
 * @param streams the streams among its operands, which come first
 * @param receiver what it is called on, unless that is a stream or a class
 */
record Stage(
    ExecutableElement method,
    Optional<CollectorNest> nest,
    ExecutableElement model,
    List<ExpressionTree> streams,
    Optional<ExpressionTree> receiver,
    List<? extends ExpressionTree> arguments) {

  private Stage(
      ExecutableElement method,
      ExecutableElement model,
      List<ExpressionTree> streams,
      Optional<ExpressionTree> receiver,
      List<? extends ExpressionTree> arguments) {
    this(method, Optional.empty(), model, streams, receiver, arguments);
  }

  static Optional<Stage> of(Tracer tracer, ExpressionTree expression) {
    if (!(Syntax.withoutParentheses(expression) instanceof MethodInvocationTree call)) {
      return Optional.empty();
    }
    ExecutableElement method = tracer.javac.calleeOf(call);
    List<TypeMirror> types = Bridges.operandTypes(method);
    List<? extends ExpressionTree> arguments = call.getArguments();
    if (!tracer.models.isStream(method.getReturnType())
        && types.stream().noneMatch(tracer.models::isStream)) {
      return Optional.empty();
    } else if (Syntax.isStatic(method)) {
      boolean joins = types.stream().anyMatch(tracer.models::isStream);
      return tracer
          .models
          .find(method, types)
          .map(model -> new Stage(
              method,
              model,
              joins ? List.copyOf(arguments) : List.of(),
              Optional.empty(),
              joins ? List.of() : arguments));
    }
    if (!(call.getMethodSelect() instanceof MemberSelectTree select)
        || Syntax.isKeyword(select.getExpression(), "super")) {
      return Optional.empty();
    }
    ExpressionTree receiver = select.getExpression();
    if (!tracer.models.isStream(Syntax.owner(method).asType())) {
      return tracer
          .models
          .find(method, types)
          .map(model -> new Stage(method, model, List.of(), Optional.of(receiver), arguments));
    } else if (Syntax.name(method).equals("collect")
        && Syntax.withoutParentheses(arguments.get(0)) instanceof MethodInvocationTree collector
        && isCollector(tracer.javac.calleeOf(collector))) {
      ExecutableElement maker = tracer.javac.calleeOf(collector);
      return tracer
          .models
          .find(maker, Lists.concat(types.subList(0, 1), Bridges.operandTypes(maker)))
          .map(model -> new Stage(
              maker, model, List.of(receiver), Optional.empty(), collector.getArguments()))
          .or(() ->
              CollectorNest.of(tracer, collector).map(nest -> folding(tracer, receiver, nest)));
    }
    return tracer
        .models
        .find(method, types)
        .map(model -> new Stage(method, model, List.of(receiver), Optional.empty(), arguments))
        .filter(stage -> !stage.flattens()
            || tracer.sources.areGivenBy(Syntax.withoutParentheses(arguments.get(0))));
  }

  private static Stage folding(Tracer tracer, ExpressionTree stream, CollectorNest nest) {
    ExecutableElement model = tracer.models.helper("Folds", "collect").orElseThrow();
    return new Stage(
        nest.method(), Optional.of(nest), model, List.of(stream), Optional.empty(), List.of());
  }

  static boolean isCollector(ExecutableElement method) {
    return Syntax.owner(method).getQualifiedName().contentEquals("java.util.stream.Collectors");
  }

  boolean collects() {
    return isCollector(method);
  }

  /** Whether it gives one element for each that it takes. */
  boolean keepsLength() {
    return Syntax.name(method)
        .matches(
            "map(To(Obj|Double|Int|Long))?|boxed|as(Double|Long)Stream|peek|sorted|parallel|sequential");
  }

  /** Whether it is the method of a class that has a name, such as {@code IntStream.range}. */
  boolean is(String description) {
    return Syntax.describe(method).equals(description);
  }

  /** Whether its argument is a function that gives streams. */
  boolean flattens() {
    return Syntax.name(method).startsWith("flatMap");
  }
}
