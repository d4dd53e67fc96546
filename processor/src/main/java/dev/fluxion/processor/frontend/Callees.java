package dev.fluxion.processor.frontend;

import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.ShadowClass;
import dev.fluxion.processor.graph.StaticField;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Every function that the front end has given an identity, and how to trace it when it is asked for. */
final class Callees implements Definitions {
  private final Tracer tracer;
  private final Map<Procedure.Id, Definition> definitions = new HashMap<>();
  private final Map<Procedure.Id, Procedure> traced = new HashMap<>();
  private final Map<Object, Procedure.Id> ids = new HashMap<>();

  /** Emits a function's body, given its parameters, and gives its results. */
  interface Code {
    List<Value> emit(Builder builder, List<Value> parameters);
  }

  /**
   * All that is known of a function before it is traced.
   *
   * @param parameters values that are there for their types and names
   */
  record Definition(
      Origin origin, List<Value> parameters, List<Type> results, Template original, Code code) {}

  Callees(Tracer tracer) {
    this.tracer = tracer;
  }

  /** A new identity that is named after a method. */
  static Procedure.Id idFor(ExecutableElement method, Procedure.Kind kind) {
    return new Procedure.Id(Syntax.name(method), Syntax.describe(method), kind);
  }

  Procedure.Id define(Procedure.Id id, Definition definition) {
    definitions.put(id, definition);
    return id;
  }

  /** The identity that is kept for a key, which an action defines the first time. */
  Procedure.Id once(Object key, Supplier<Procedure.Id> action) {
    if (!ids.containsKey(key)) {
      ids.put(key, action.get());
    }
    return Maps.get(ids, key);
  }

  /** A function with the operands and results of a call, which it stands for. */
  Procedure.Id glue(CallSite site, Code code) {
    return glue(site, Procedure.Kind.GLUE, code);
  }

  Procedure.Id glue(CallSite site, Procedure.Kind kind, Code code) {
    ExecutableElement method = site.method();
    List<Value> parameters = Lists.map(tracer.invocations.parametersOf(site), Value::of);
    Lists.forEachPair(
        Lists.from(parameters, parameters.size() - method.getParameters().size()),
        method.getParameters(),
        (parameter, declared) -> parameter.suggestHint(
            tracer.types.isCompiled(Syntax.owner(method)) ? "argument" : Syntax.name(declared)));
    parameters.forEach(parameter -> parameter.suggestHint("receiver"));
    return define(
        idFor(method, kind),
        new Definition(
            tracer.origin(),
            parameters,
            tracer.invocations.resultsOf(method),
            tracer.invocations.of(site),
            code));
  }

  /** The function for a call that is not virtual, of a method or a constructor with a body. */
  Procedure.Id of(CallSite site) {
    ExecutableElement method = site.method();
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return once(method, () -> new Factories(tracer, method).define());
    }
    boolean special = site.is(CallSite.Feature.SUPER);
    return once(
        special ? List.of(method, site.caller()) : method,
        () -> defineMethod(special ? site : CallSite.of(method)));
  }

  Procedure.Id of(ExecutableElement method) {
    return of(CallSite.of(method));
  }

  private Procedure.Id defineMethod(CallSite site) {
    ExecutableElement method = site.method();
    boolean model = Models.isModel(Syntax.owner(method));
    MethodTrace.Body body = bodyOf(method);
    return define(
        idFor(method, model ? Procedure.Kind.MODEL : Procedure.Kind.METHOD),
        new Definition(
            body.origin(),
            parametersOf(method),
            body.results(),
            model ? Template.NONE : tracer.invocations.of(site),
            (builder, parameters) ->
                trace(method, new MethodTrace(tracer, body, builder), parameters)));
  }

  /** The function for a method that returns a stream, which gives that stream's model instead. */
  Procedure.Id givingSource(ExecutableElement method) {
    return once(List.of(method, Pipelines.SOURCE), () -> {
      MethodTrace.Body real = bodyOf(method);
      MethodTrace.Body body = new MethodTrace.Body(
          real.owner(), real.name(), real.source(), real.root(), List.of(Pipelines.SOURCE));
      return define(
          idFor(method, Procedure.Kind.METHOD),
          new Definition(
              body.origin(),
              parametersOf(method),
              body.results(),
              Template.NONE,
              (builder, parameters) -> {
                if (!Syntax.isStatic(method)) {
                  builder.effect(ObjectOp.REQUIRE_NON_NULL, parameters.get(0));
                }
                return trace(method, new MethodTrace(tracer, body, builder), parameters);
              }));
    });
  }

  MethodTrace.Body bodyOf(ExecutableElement method) {
    TreePath path = tracer.javac.declaration(method).orElseThrow();
    boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
    return new MethodTrace.Body(
        Syntax.owner(method),
        constructs ? Syntax.className(Syntax.owner(method)) : Syntax.name(method),
        tracer.javac.source(path),
        path.getLeaf(),
        tracer.types.results(method.getReturnType()));
  }

  /** The receiver or outer instance, if there is one, and the declared parameters. */
  List<Value> parametersOf(ExecutableElement method) {
    String receiver = method.getKind() == ElementKind.CONSTRUCTOR ? "outer" : "self";
    return Lists.concat(
        Bridges.receiverType(method)
            .map(type -> Value.named(tracer.types.erasure(type), receiver))
            .stream()
            .toList(),
        Lists.map(method.getParameters(), this::parameterFor));
  }

  Value parameterFor(VariableElement variable) {
    return Value.named(tracer.types.erasure(variable.asType()), Syntax.name(variable));
  }

  private List<Value> trace(ExecutableElement method, MethodTrace trace, List<Value> parameters) {
    MethodTree tree = compiling(method);
    boolean isStatic = Syntax.isStatic(method);
    if (isStatic) {
      StaticBlocks.run(trace);
    } else {
      trace.receivers.bind(trace.owner, parameters.get(0));
    }
    Lists.forEachPair(
        method.getParameters(), Lists.from(parameters, isStatic ? 0 : 1), trace::assign);
    Supplier<List<Value>> run =
        () -> LoopMarks.around(trace, method, () -> trace.run(tree.getBody()));
    if (!method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
      return run.get();
    }
    Value monitor = isStatic ? trace.classLiteral(trace.owner.asType()) : parameters.get(0);
    Region body = trace.builder.region(run);
    return trace
        .builder
        .choice(
            Control.LOCK,
            List.of(monitor),
            List.of(body),
            Lists.map(body.yields(), value -> Value.of(value.type())))
        .results();
  }

  /**
   * The declaration of a method that compiles. A static one that does not may heal in a later round.
   * Any other may only be in reach, as an override that nothing calls is, and so is not an error.
   */
  MethodTree compiling(ExecutableElement method) {
    TreePath path = tracer.javac.declaration(method).orElseThrow();
    if (tracer.javac.soundDeclaration(method).isEmpty()) {
      if (!Syntax.isStatic(method)
          || tracer.javac.storedBodies.isStored(path.getCompilationUnit())) {
        throw new Untraceable("code that does not compile yet", method);
      }
      throw new Refusal(tracer.javac.errors.in(path).orElseThrow());
    }
    return (MethodTree) path.getLeaf();
  }

  @Override
  public Procedure get(Procedure.Id id) {
    if (!traced.containsKey(id)) {
      traced.put(id, trace(id, Maps.get(definitions, id)));
    }
    return Maps.get(traced, id);
  }

  private Procedure trace(Procedure.Id id, Definition definition) {
    List<Value> parameters = Lists.map(definition.parameters(), Value::fresh);
    Region body;
    try {
      Builder builder = new Builder(definition.origin(), Role.PRIMAL);
      body = builder.region(() -> definition.code().emit(builder, parameters));
    } catch (Untraceable reason) {
      reason
          .culprit()
          .ifPresent(method -> tracer.javac.libraryErrors.blame(definition.origin(), method));
      body = opaque(definition, parameters, reason.getMessage() + " in " + id.method());
    }
    return new Procedure(id, parameters, body, definition.origin(), definition.original(), false);
  }

  /** A body that only calls the original, as foreign code. */
  private static Region opaque(Definition definition, List<Value> parameters, String description) {
    Origin origin = definition.origin();
    Template code = definition.original().equals(Template.NONE)
        ? Template.of(Template.Form.STATEMENT, new Template.Obstacle(description, origin))
        : definition.original();
    Op call = new Foreign(code, Conducts.ANYTHING, description);
    Builder builder = new Builder(origin, Role.PRIMAL);
    return builder.region(() -> builder.results(call, parameters, definition.results()));
  }

  @Override
  public Template originalOf(Procedure.Id id) {
    return Maps.get(definitions, id).original();
  }

  @Override
  public Procedure.Id withTracedRule(Procedure.Id id) {
    return tracer.ruledCalls.traced(id);
  }

  @Override
  public Procedure.Id withoutRule(Procedure.Id id) {
    return tracer.ruledCalls.plain(id);
  }

  @Override
  public void add(Procedure procedure) {
    traced.put(procedure.id(), procedure);
    List<Type> results = Lists.map(procedure.body().yields(), Value::type);
    define(
        procedure.id(),
        new Definition(
            procedure.origin(),
            procedure.parameters(),
            results,
            procedure.original(),
            (builder, parameters) ->
                builder.results(new Control.Call(procedure.id()), parameters, results)));
  }

  @Override
  public ShadowClass newClass(String wantedName, String description) {
    return new ShadowClass(tracer.classes.claimName(wantedName), description);
  }

  /** Calls a function, and converts its operands and its results to the types that each side has. */
  List<Value> call(Builder builder, Procedure.Id id, List<Value> operands, List<Type> results) {
    Definition callee = Maps.get(definitions, id);
    Conversions conversions = new Conversions(tracer, builder);
    List<Value> arguments =
        conversions.coerce(operands, Lists.map(callee.parameters(), Value::type));
    return conversions.coerce(
        builder.results(new Control.Call(id), arguments, callee.results()), results);
  }

  @Override
  public Optional<StaticField> staticFieldOf(Op op) {
    return tracer.statics.readBy(op);
  }
}
