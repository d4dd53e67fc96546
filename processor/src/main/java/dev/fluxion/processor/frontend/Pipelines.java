package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
/**
 * Traces a stream that is written from its source to its terminal operation as one function, whose
 * body is the models of its stages. If no derivative passes through it, the real stream runs.
 */
final class Pipelines {
  private final MethodTrace trace;
  private final Tracer tracer;
  private final Javac javac;

  /** The values that the stages take, in order of evaluation. */
  private final List<Value> operands = new ArrayList<>();

  /**
   * One call in a pipeline.
   *
   * @param upstream the stages that give its first operands
   * @param receiver what it is called on, unless that is a stream or a class
   */
  private record Stage(ExecutableElement method, ExecutableElement model, List<Stage> upstream, Optional<ExpressionTree> receiver, List<? extends ExpressionTree> arguments) {}

  /** A stage whose operands have been evaluated: how the JDK runs it, and how its model does. */
  private record Step(List<Template.Part> original, BiFunction<Builder, List<Value>, List<Value>> model) {}

  Pipelines(MethodTrace trace) {
    this.trace = trace;
    tracer = trace.tracer;
    javac = trace.javac;
  }

  /** Gives the erased result of a call, unless it is not the end of such a pipeline. */
  Optional<List<Value>> trace(MethodInvocationTree tree) {
    ExecutableElement method = javac.calleeOf(tree);
    if (Syntax.isStatic(method) || !tracer.models.isStream(Syntax.owner(method).asType()) || tracer.models.isStream(javac.typeOf(tree))) {
      return Optional.empty();
    }
    return stage(tree).map(terminal -> {
      Step step = evaluate(terminal);
      List<Type> results = tracer.invocations.resultsOf(method);
      Template original = results.stream().anyMatch(Type::isReference)
          ? Template.cast(results.get(0), step.original())
          : Template.of(Template.Form.STATEMENT, step.original());
      trace.at(tree);
      Procedure.Id id = tracer.callees.define(new Procedure.Id(Syntax.name(method), Syntax.describe(method), Procedure.Kind.GLUE),
          new Callees.Definition(trace.builder.origin(), Lists.map(operands, operand -> operand.fresh(operand.label())), results, original,
              (builder, values) -> new Conversions(tracer, builder).coerce(step.model().apply(builder, values), results)));
      return trace.builder.results(new Control.Call(id), operands, results);
    });
  }

  private Optional<Stage> stage(ExpressionTree expression) {
    if (!(Syntax.withoutParentheses(expression) instanceof MethodInvocationTree call)) {
      return Optional.empty();
    }
    ExecutableElement method = javac.calleeOf(call);
    List<? extends ExpressionTree> arguments = call.getArguments();
    List<ExpressionTree> streams = new ArrayList<>();
    Optional<ExpressionTree> receiver = Optional.empty();
    if (Syntax.isStatic(method) && Bridges.operandTypes(method).stream().anyMatch(tracer.models::isStream)) {
      streams.addAll(arguments);
      arguments = List.of();
    } else if (!Syntax.isStatic(method)) {
      if (!(call.getMethodSelect() instanceof MemberSelectTree select) || Syntax.isKeyword(select.getExpression(), "super") || Syntax.name(method).startsWith("flatMap")) {
        return Optional.empty();
      } else if (tracer.models.isStream(Syntax.owner(method).asType())) {
        streams.add(select.getExpression());
      } else {
        receiver = Optional.of(select.getExpression());
      }
    }
    List<TypeMirror> types = Bridges.operandTypes(method);
    if (isCollector(method, arguments)) {
      MethodInvocationTree collector = (MethodInvocationTree) arguments.get(0);
      method = javac.calleeOf(collector);
      arguments = collector.getArguments();
      types = Lists.concat(types.subList(0, 1), Bridges.operandTypes(method));
    }
    Optional<ExecutableElement> model = tracer.models.find(method, types);
    List<Stage> upstream = model.isEmpty() ? List.of() : streams.stream().flatMap(stream -> stage(stream).stream()).toList();
    return model.isPresent() && upstream.size() == streams.size()
        ? Optional.of(new Stage(method, model.get(), upstream, receiver, arguments))
        : Optional.empty();
  }

  private boolean isCollector(ExecutableElement method, List<? extends ExpressionTree> arguments) {
    return Syntax.name(method).equals("collect") && arguments.size() == 1 && arguments.get(0) instanceof MethodInvocationTree call && isCollector(javac.calleeOf(call));
  }

  private static boolean isCollector(ExecutableElement method) {
    return Syntax.owner(method).getQualifiedName().contentEquals("java.util.stream.Collectors");
  }

  private Step evaluate(Stage stage) {
    ExecutableElement method = stage.method();
    List<Step> upstream = Lists.map(stage.upstream(), this::evaluate);
    int first = operands.size();
    stage.receiver().ifPresent(tree -> operands.add(trace.expressions.trace(tree, trace.types.erasure(Syntax.owner(method).asType()))));
    if (upstream.isEmpty() || !Syntax.isStatic(method) || isCollector(method)) {
      operands.addAll(trace.calls.arguments(method, stage.arguments()));
    }
    int end = operands.size();
    List<List<Template.Part>> parts = Lists.map(upstream, Step::original);
    IntStream.range(first, end).forEach(i -> parts.add(List.of(new Template.Operand(i, true))));
    Procedure.Id model = tracer.callees.of(CallSite.of(stage.model()));
    return new Step(original(method, parts), (builder, values) -> {
      List<Value> streams = Lists.map(upstream, step -> step.model().apply(builder, values).get(0));
      return tracer.callees.call(builder, model, Lists.concat(streams, values.subList(first, end)), tracer.invocations.resultsOf(stage.model()));
    });
  }

  /** The operands are erased, so each stream is made raw before the next stage is called on it. */
  private List<Template.Part> original(ExecutableElement method, List<List<Template.Part>> operandParts) {
    List<List<Template.Part>> own = isCollector(method) ? Lists.from(operandParts, 1) : operandParts;
    List<Template.Part> call = Template.of(Template.Form.STATEMENT, tracer.invocations.direct(method, own.size())).filled(own::get);
    if (isCollector(method)) {
      return Template.parts(operandParts.get(0), ".collect((", trace.types.erasure(method.getReturnType()), ") ", call, ")");
    }
    TypeMirror result = method.getReturnType();
    if (result.getKind() == TypeKind.TYPEVAR && tracer.models.isStream(result)) {
      return Template.parts("((", ObjectType.of("java.util.stream", "Stream"), ") ", call, ")");
    }
    return javac.isSubtype(result, "java.util.stream.Stream") ? Template.parts("((", trace.types.erasure(result), ") ", call, ")") : call;
  }
}
