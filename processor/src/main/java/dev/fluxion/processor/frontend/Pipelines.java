package dev.fluxion.processor.frontend;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Traces a stream that is written from its source to its terminal operation as one function, whose
 * body is the models of its stages. If no derivative passes through it, the real stream runs.
 *
 * <p>Stages without a model, and all before them, are a real stream that the models read. A method may
 * {@linkplain StreamSources hold the first stages}. A stream in a {@linkplain HeldStreams variable} or from the function of a {@code flatMap} is only ever a model.
 */
final class Pipelines {
  /** The type of a stream's model. */
  static final ObjectType SOURCE = ObjectType.of("java.util.function", "Predicate");

  private final MethodTrace trace;
  private final Tracer tracer;
  private final Javac javac;

  /** The values that the stages take, in order of evaluation. */
  private final List<Value> operands = new ArrayList<>();

  /** Whether an operand is or gives a model, which the JDK's streams cannot take. */
  private boolean takesModels;

  /** A stage whose operands have been evaluated: how the JDK runs it, how its model does, and how many elements it gives. */
  private record Step(
      List<Template.Part> original, Callees.Code model, Optional<Callees.Code> length) {
    Step(List<Template.Part> original, Callees.Code model) {
      this(original, model, Optional.empty());
    }
  }

  Pipelines(MethodTrace trace) {
    this.trace = trace;
    tracer = trace.tracer;
    javac = trace.javac;
  }

  /** Gives the erased result of a call, unless it is not the end of such a pipeline. */
  Optional<List<Value>> trace(MethodInvocationTree tree) {
    ExecutableElement method = javac.calleeOf(tree);
    if (Syntax.isStatic(method)
        || !tracer.models.isStream(Syntax.owner(method).asType())
        || tracer.models.isStream(method.getReturnType())) {
      return Optional.empty();
    }
    return Stage.of(tracer, tree).map(terminal -> {
      Step step = evaluate(terminal, javac.typeOf(tree));
      List<Type> results = tracer.invocations.resultsOf(method);
      Template original = results.stream().anyMatch(Type::isReference)
          ? Template.cast(results.get(0), step.original())
          : Template.of(Template.Form.STATEMENT, step.original());
      trace.at(tree);
      Procedure.Id id = tracer.callees.define(
          Callees.idFor(method, Procedure.Kind.GLUE),
          new Callees.Definition(
              trace.builder.origin(),
              Lists.map(operands, operand -> operand.fresh(operand.label())),
              results,
              takesModels ? Template.NONE : original,
              (builder, values) -> new Conversions(tracer, builder)
                  .coerce(step.model().emit(builder, values), results)));
      return trace.builder.results(new Control.Call(id), operands, results);
    });
  }

  /** The model of a stream that has yet to end. */
  Value source(ExpressionTree stream) {
    if (Syntax.withoutParentheses(stream) instanceof ConditionalExpressionTree choice) {
      return trace.choose(
          choice,
          trace.expressions.condition(choice.getCondition()),
          () -> new Pipelines(trace).source(choice.getTrueExpression()),
          () -> new Pipelines(trace).source(choice.getFalseExpression()));
    }
    Step step = evaluate(stream);
    trace.at(stream);
    return step.model().emit(trace.builder, operands).get(0);
  }

  /** The same for a variable, through which a program may try to use a stream twice. */
  Value heldSource(ExpressionTree stream) {
    return call(trace.builder, helper("Sources", "once"), List.of(source(stream)))
        .get(0);
  }

  private Step evaluate(ExpressionTree stream) {
    Optional<Stage> stage = Stage.of(tracer, stream);
    if (stage.isPresent()) {
      return evaluate(stage.get(), javac.typeOf(stream));
    }
    return tracer
        .sources
        .callIn(stream)
        .map(this::evaluateCall)
        .orElseGet(() -> evaluateWhole(stream));
  }

  /** A call of a method of the user's that has a pipeline's first stages. */
  private Step evaluateCall(MethodInvocationTree call) {
    ExecutableElement method = javac.calleeOf(call);
    CallSite site = CallSite.of(method);
    List<Value> given = Lists.concat(
        trace.receivers.of(call.getMethodSelect(), method).stream().toList(),
        trace.calls.arguments(method, call.getArguments()));
    int first = operands.size();
    operands.addAll(trace.conversions.coerce(given, tracer.invocations.parametersOf(site)));
    int end = operands.size();
    List<Template.Part> original = Template.parts(
        "((",
        trace.typeOf(call),
        ") ",
        tracer.invocations.of(site).shifted(first).parts(),
        ")");
    return new Step(
        original,
        (builder, values) -> tracer.callees.call(
            builder,
            tracer.callees.givingSource(method),
            values.subList(first, end),
            List.of(SOURCE)));
  }

  /** A real stream, or a variable that holds a model. */
  private Step evaluateWhole(ExpressionTree stream) {
    Value value = trace.expressions.trace(stream);
    boolean isModel = value.type().equals(SOURCE);
    int position = operands.size();
    operands.add(value);
    takesModels |= isModel;
    return new Step(
        List.of(new Template.Operand(position, true)),
        (builder, values) -> isModel
            ? List.of(values.get(position))
            : call(builder, readerOf(javac.typeOf(stream)), List.of(values.get(position))));
  }

  private ExecutableElement readerOf(TypeMirror stream) {
    String kind = Stream.of("Double", "Int", "Long")
        .filter(name -> javac.isSubtype(stream, "java.util.stream." + name + "Stream"))
        .findFirst()
        .orElse("Object");
    return helper("Sources", "of" + kind + "s");
  }

  private Step evaluate(Stage stage, TypeMirror type) {
    ExecutableElement method = stage.method();
    List<Step> upstream = Lists.map(stage.streams(), this::evaluate);
    int first = operands.size();
    stage
        .receiver()
        .ifPresent(tree -> operands.add(trace.expressions.trace(
            tree, trace.types.erasure(Syntax.owner(method).asType()))));
    if (stage.flattens()) {
      operands.add(tracer.lambdas.trace(
          trace, Syntax.withoutParentheses(stage.arguments().get(0)), Lambda.Use.SOURCES));
      takesModels = true;
    } else if (stage.nest().isPresent()) {
      operands.addAll(stage.nest().get().operands(trace));
    } else if (upstream.isEmpty() || !Syntax.isStatic(method) || stage.collects()) {
      operands.addAll(trace.calls.arguments(method, stage.arguments()));
    }
    int end = operands.size();
    List<List<Template.Part>> parts = Lists.map(upstream, Step::original);
    IntStream.range(first, end).forEach(i -> parts.add(List.of(new Template.Operand(i, true))));
    return new Step(
        original(stage, type, parts),
        (builder, values) -> {
          List<Value> streams =
              Lists.map(upstream, step -> step.model().emit(builder, values).get(0));
          Optional<Callees.Code> length =
              stage.is("DoubleStream.toArray") ? upstream.get(0).length() : Optional.empty();
          return length.isPresent()
              ? call(
                  builder,
                  helper("Sized", "toArray"),
                  Lists.concat(streams, length.get().emit(builder, values)))
              : call(
                  builder,
                  stage.model(),
                  Lists.concat(streams, modelOperands(builder, stage, values.subList(first, end))));
        },
        stage.keepsLength() ? upstream.get(0).length() : lengthOfSource(stage, first, end));
  }

  private List<Value> modelOperands(Builder builder, Stage stage, List<Value> values) {
    return stage
        .nest()
        .map(nest -> List.of(nest.build(
            values.iterator(),
            (each, arguments) -> call(builder, each.model(), arguments).get(0))))
        .orElse(values);
  }

  /** Takes the positions of the source's operands. */
  private Optional<Callees.Code> lengthOfSource(Stage stage, int first, int end) {
    if (stage.is("IntStream.range")) {
      return Optional.of((builder, values) ->
          call(builder, helper("Sized", "lengthOfRange"), values.subList(first, end)));
    }
    boolean wholeArray = end == first + 1
        && stage.method().getParameters().stream()
            .anyMatch(parameter -> parameter.asType().getKind() == TypeKind.ARRAY);
    return wholeArray
        ? Optional.of((builder, values) -> List.of(builder.length(values.get(first))))
        : Optional.empty();
  }

  private ExecutableElement helper(String className, String name) {
    return tracer.models.helper(className, name).orElseThrow();
  }

  private List<Value> call(Builder builder, ExecutableElement model, List<Value> arguments) {
    return tracer.callees.call(
        builder, tracer.callees.of(model), arguments, tracer.invocations.resultsOf(model));
  }

  private List<Template.Part> directCall(
      ExecutableElement method, List<List<Template.Part>> arguments) {
    return Template.of(Template.Form.STATEMENT, tracer.invocations.direct(method, arguments.size()))
        .filled(arguments::get);
  }

  /** The operands are erased, so each stream is made raw before the next stage is called on it. */
  private List<Template.Part> original(
      Stage stage, TypeMirror type, List<List<Template.Part>> operandParts) {
    ExecutableElement method = stage.method();
    List<List<Template.Part>> own = Lists.from(operandParts, stage.collects() ? 1 : 0);
    List<Template.Part> call = stage
        .nest()
        .map(nest ->
            nest.build(own.iterator(), (each, arguments) -> directCall(each.method(), arguments)))
        .orElseGet(() -> directCall(method, own));
    if (stage.collects()) {
      return Template.parts(
          operandParts.get(0),
          ".collect((",
          trace.types.erasure(method.getReturnType()),
          ") ",
          call,
          ")");
    }
    boolean generic = method.getReturnType().getKind() == TypeKind.TYPEVAR
        || javac.isSubtype(method.getReturnType(), "java.util.stream.Stream");
    return generic && tracer.models.isStream(type)
        ? Template.parts("((", trace.types.erasure(type), ") ", call, ")")
        : call;
  }
}
