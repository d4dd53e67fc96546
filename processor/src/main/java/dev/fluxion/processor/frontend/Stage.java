package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.ReturnTree;

/**
 * One call in a stream's pipeline that has a model.
 *
 * @param method what is called, or for {@code collect(Collectors.x())}, the method {@code x}
 * @param streams the streams among its operands, which come first
 * @param receiver what it is called on, unless that is a stream or a class
 */
record Stage(ExecutableElement method, ExecutableElement model, List<ExpressionTree> streams, Optional<ExpressionTree> receiver, List<? extends ExpressionTree> arguments) {

  static Optional<Stage> of(Tracer tracer, ExpressionTree expression) {
    if (!(Syntax.withoutParentheses(expression) instanceof MethodInvocationTree call)) {
      return Optional.empty();
    }
    ExecutableElement method = tracer.javac.calleeOf(call);
    List<TypeMirror> types = Bridges.operandTypes(method);
    List<? extends ExpressionTree> arguments = call.getArguments();
    if (!tracer.models.isStream(method.getReturnType()) && types.stream().noneMatch(tracer.models::isStream)) {
      return Optional.empty();
    } else if (Syntax.isStatic(method)) {
      boolean joins = types.stream().anyMatch(tracer.models::isStream);
      return tracer.models.find(method, types).map(model ->
          new Stage(method, model, joins ? List.copyOf(arguments) : List.of(), Optional.empty(), joins ? List.of() : arguments));
    }
    if (!(call.getMethodSelect() instanceof MemberSelectTree select) || Syntax.isKeyword(select.getExpression(), "super")) {
      return Optional.empty();
    }
    ExpressionTree receiver = select.getExpression();
    if (!tracer.models.isStream(Syntax.owner(method).asType())) {
      return tracer.models.find(method, types).map(model -> new Stage(method, model, List.of(), Optional.of(receiver), arguments));
    } else if (Syntax.name(method).equals("collect") && Syntax.withoutParentheses(arguments.get(0)) instanceof MethodInvocationTree collector
        && isCollector(tracer.javac.calleeOf(collector))) {
      ExecutableElement maker = tracer.javac.calleeOf(collector);
      return tracer.models.find(maker, Lists.concat(types.subList(0, 1), Bridges.operandTypes(maker)))
          .map(model -> new Stage(maker, model, List.of(receiver), Optional.empty(), collector.getArguments()));
    }
    return tracer.models.find(method, types)
        .map(model -> new Stage(method, model, List.of(receiver), Optional.empty(), arguments))
        .filter(stage -> !stage.flattens() || givesModels(tracer, Syntax.withoutParentheses(arguments.get(0))));
  }

  private static boolean isCollector(ExecutableElement method) {
    return Syntax.owner(method).getQualifiedName().contentEquals("java.util.stream.Collectors");
  }

  boolean collects() {
    return isCollector(method);
  }

  /** Whether its argument is a function that gives streams. */
  boolean flattens() {
    return Syntax.name(method).startsWith("flatMap");
  }

  /** Whether a function gives only streams that are models from their sources on, and so need no closing. */
  private static boolean givesModels(Tracer tracer, ExpressionTree function) {
    if (function instanceof MemberReferenceTree reference) {
      return tracer.models.sourceFor(reference).isPresent();
    }
    return function instanceof LambdaExpressionTree lambda
        && (lambda.getBody() instanceof ExpressionTree body ? Stream.of(body) : returnedIn(lambda.getBody()))
            .allMatch(result -> isModelled(tracer, result));
  }

  private static Stream<ExpressionTree> returnedIn(Tree tree) {
    if (tree instanceof ReturnTree exit) {
      return Stream.of(exit.getExpression());
    }
    return tree instanceof LambdaExpressionTree || tree instanceof ClassTree
        ? Stream.empty()
        : Syntax.children(tree).stream().flatMap(Stage::returnedIn);
  }

  private static boolean isModelled(Tracer tracer, ExpressionTree stream) {
    if (Syntax.withoutParentheses(stream) instanceof ConditionalExpressionTree choice) {
      return isModelled(tracer, choice.getTrueExpression()) && isModelled(tracer, choice.getFalseExpression());
    }
    return of(tracer, stream).filter(stage -> stage.streams().stream().allMatch(upstream -> isModelled(tracer, upstream))).isPresent();
  }
}
