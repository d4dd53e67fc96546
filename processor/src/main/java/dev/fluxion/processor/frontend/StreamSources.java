package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Procedure;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/** Finds the code that can give a stream's model in the place of the stream: lambdas, and the user's own methods. */
final class StreamSources {
  private final Tracer tracer;
  private final Javac javac;

  /** The methods being looked into, each of which is taken to give a model if it calls itself. */
  private final Set<ExecutableElement> open = new HashSet<>();

  StreamSources(Tracer tracer) {
    this.tracer = tracer;
    javac = tracer.javac;
  }

  /** Whether an argument is a lambda or a method reference that can give models. */
  boolean areGivenBy(ExpressionTree function) {
    if (function instanceof MemberReferenceTree reference) {
      return functionFor(reference).isPresent();
    }
    return function instanceof LambdaExpressionTree lambda
        && (lambda.getBody() instanceof ExpressionTree body
                ? Stream.of(body)
                : returnedIn(lambda.getBody()))
            .allMatch(this::isModelled);
  }

  /** The function that gives the model of what a method reference gives, from the same operands. */
  Optional<Procedure.Id> functionFor(MemberReferenceTree reference) {
    if (!(javac.findElement(reference).orElse(null) instanceof ExecutableElement method)
        || !tracer.models.isStream(method.getReturnType())) {
      return Optional.empty();
    } else if (givesModel(method)) {
      return method.isVarArgs()
          ? Optional.empty()
          : Optional.of(tracer.callees.givingSource(method));
    }
    List<TypeMirror> operands = Bridges.operandTypes(method);
    return tracer
        .models
        .find(method, operands)
        .filter(unused -> operands.stream().noneMatch(tracer.models::isStream)
            && !Syntax.name(method).startsWith("flatMap"))
        .map(model -> tracer.callees.of(model));
  }

  /** The call that an expression is, if it calls a method of the user's that can give a model. */
  Optional<MethodInvocationTree> callIn(ExpressionTree stream) {
    return Syntax.withoutParentheses(stream) instanceof MethodInvocationTree call
            && givesModel(javac.calleeOf(call))
        ? Optional.of(call)
        : Optional.empty();
  }

  private boolean givesModel(ExecutableElement method) {
    if (!open.add(method)) {
      return true;
    }
    boolean gives = tracer.models.isStream(method.getReturnType())
        && javac
            .onlyBodyOf(method)
            .filter(body -> returnedIn(body).allMatch(this::isModelled))
            .isPresent();
    open.remove(method);
    return gives;
  }

  private static Stream<ExpressionTree> returnedIn(Tree tree) {
    if (tree instanceof ReturnTree exit) {
      return Stream.of(exit.getExpression());
    }
    return tree instanceof LambdaExpressionTree || tree instanceof ClassTree
        ? Stream.empty()
        : Syntax.children(tree).stream().flatMap(StreamSources::returnedIn);
  }

  /** Whether a stream is a model from its source on, and so is not null and needs no closing. */
  private boolean isModelled(ExpressionTree stream) {
    if (Syntax.withoutParentheses(stream) instanceof ConditionalExpressionTree choice) {
      return isModelled(choice.getTrueExpression()) && isModelled(choice.getFalseExpression());
    }
    return callIn(stream).isPresent()
        || Stage.of(tracer, stream)
            .filter(stage -> stage.streams().stream().allMatch(this::isModelled))
            .isPresent();
  }
}
