package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.StatementTree;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Closure;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.ShadowClass;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * One lambda or method reference as a class: a field for each thing that it captures, and a function
 * for its body that takes the instance first.
 */
final class Lambda {
  private static final ObjectType CLOSURES = ObjectType.runtime("Closures");

  private final Tracer tracer;
  private final ExpressionTree tree;
  private final Captured captured;
  private final Use use;
  private final List<TypeMirror> targets;
  private final List<TypeElement> interfaces;
  private final ExecutableElement method;
  private final String name;
  private final boolean proxied;
  private final List<Field> fields = new ArrayList<>();
  private final Closure closure;
  private final ClassInfo info;
  private final Procedure.Id body;

  /** What becomes of a lambda's results. */
  enum Use {
    PLAIN,
    /** A comparator orders by them. */
    KEY,
    /** They are streams, of which it is to give the models. */
    SOURCES
  }

  /** What a lambda holds, in order: a method reference's receiver, or else {@code this} and variables. */
  record Captured(
      Optional<Type> receiver, Optional<TypeElement> self, List<VariableElement> variables) {}

  /**
   * Describes the class. Nothing is traced until its body is asked for.
   *
   * @param identity the code that gives the one instance, if javac's own lambda is to be recognised
   */
  Lambda(
      Tracer tracer,
      ExpressionTree tree,
      TypeElement owner,
      String host,
      SourceFile source,
      Captured captured,
      Use use,
      Optional<List<Template.Part>> identity) {
    this.tracer = tracer;
    this.tree = tree;
    this.captured = captured;
    this.use = use;
    Javac javac = tracer.javac;
    TypeMirror target = javac.typeOf(tree);
    targets = target.getKind() == TypeKind.INTERSECTION
        ? Lists.filter(
            List.<TypeMirror>copyOf(((IntersectionType) target).getBounds()),
            bound -> javac.types.asElement(bound).getKind().isInterface())
        : List.of(target);
    interfaces = Lists.map(targets, type -> (TypeElement) javac.types.asElement(type));
    method = Overrides.functionalMethod(javac, interfaces);
    name = tracer.classes.claimName(Names.capitalised(host) + "Lambda");
    ExecutableType declared = signatureIn(Lists.map(targets, javac.types::erasure));
    proxied = !Stream.of(
            targets,
            declared.getParameterTypes(),
            List.of(declared.getReturnType()),
            declared.getThrownTypes())
        .flatMap(List::stream)
        .allMatch(type -> type.getKind() == TypeKind.VOID || tracer.types.hasNameableClass(type));
    List<Type> parameters = Lists.map(declared.getParameterTypes(), tracer.types::erasure);
    List<Type> results = tracer.types.results(declared.getReturnType());
    Origin origin = source.origin(tree);
    Procedure.Id id = new Procedure.Id(
        Names.uncapitalised(name),
        "a lambda of " + Syntax.className(owner) + "." + host,
        Models.isModel(owner) ? Procedure.Kind.MODEL : Procedure.Kind.LAMBDA);
    closure = new Closure(
        name,
        origin,
        fields,
        proxied ? List.of() : Lists.map(targets, tracer.types::erasure),
        Syntax.name(method),
        parameters,
        results.stream().findFirst().orElse(null),
        Lists.map(declared.getThrownTypes(), tracer.types::erasure),
        () -> PlainPrograms.of(id, tracer.callees));
    ShadowClass shadow =
        new ShadowClass(tracer.classes.claimName(name + "Shadow"), ShadowClass.describing(name));
    Type holder = proxied || identity.isPresent() ? ObjectType.OBJECT : ObjectType.generated(name);
    declareFields(holder, shadow);
    Set<String> supertypes = tracer.classes.supertypeNames(interfaces);
    supertypes.add(name);
    info = new ClassInfo(
        name,
        use == Use.KEY ? ClassInfo.Kind.KEY : ClassInfo.Kind.LAMBDA,
        tracer.types.erasure(target),
        supertypes,
        identity.map(Lambda::isIdentical).orElseGet(this::isInstance),
        shadow,
        tracer.classes.callbacks(interfaces, this::info));
    MethodTrace.Body scope = new MethodTrace.Body(
        owner,
        host,
        source,
        tree,
        use == Use.SOURCES
            ? List.of(Pipelines.SOURCE)
            : tracer.types.results(signatureIn(targets).getReturnType()));
    body = tracer.callees.define(
        id,
        new Callees.Definition(
            origin,
            Lists.concat(List.of(Value.named(holder, "closure")), named(parameters)),
            results,
            Template.NONE,
            (builder, operands) -> {
              MethodTrace trace = new MethodTrace(tracer, scope, builder);
              return trace.conversions.coerce(trace(trace, operands, scope.results()), results);
            }));
  }

  /** The method's signature as a member of whichever of some types has it. */
  private ExecutableType signatureIn(List<TypeMirror> types) {
    int position = interfaces.indexOf(interfaces.stream()
        .filter(type -> tracer.javac.supertypesOf(type).contains(Syntax.owner(method)))
        .findFirst()
        .orElseThrow());
    return (ExecutableType)
        tracer.javac.types.asMemberOf((DeclaredType) types.get(position), method);
  }

  private List<Value> named(List<Type> parameters) {
    List<Value> values = Lists.map(parameters, Value::of);
    if (tree instanceof LambdaExpressionTree lambda) {
      Lists.forEachPair(
          values,
          lambda.getParameters(),
          (value, declared) -> value.suggestHint(declared.getName().toString()));
    }
    return values;
  }

  private void declareFields(Type holder, ShadowClass shadow) {
    Map<String, Type> members = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>(Lists.map(captured.variables(), Syntax::name));
    captured.receiver().ifPresent(type -> members.put("receiver", type));
    captured
        .self()
        .ifPresent(type -> members.put(
            taken.contains("self") ? "self$" : "self", tracer.types.erasure(type.asType())));
    captured
        .variables()
        .forEach(variable ->
            members.put(Syntax.name(variable), tracer.types.erasure(variable.asType())));
    List<Template.Part> instance = proxied
        ? Template.parts("((", closure, ") ", CLOSURES, ".bodyOf(", Template.LOOSE, "))")
        : List.of(Template.TIGHT);
    members.forEach((field, type) -> fields.add(new Field(
        name,
        field,
        type,
        holder,
        Field.Mutability.FIXED,
        true,
        Template.of(Template.Form.PRIMARY, instance, "." + field),
        Template.NONE,
        shadow)));
  }

  private static Template isIdentical(List<Template.Part> constant) {
    return Template.of(
        Template.Form.LOOSE, "(", ObjectType.OBJECT, ") ", Template.TIGHT, " == ", constant);
  }

  private Template isInstance() {
    Object instance =
        proxied ? Template.parts(CLOSURES, ".bodyOf(", Template.LOOSE, ")") : Template.LOOSE;
    return Template.of(
        Template.Form.STATEMENT,
        ObjectType.runtime("Classes"),
        ".is(",
        instance,
        ", ",
        closure,
        ".class)");
  }

  ObjectOp.New creation() {
    List<Template.Part> instance =
        Template.parts("new ", closure, Invocations.argumentList(0, fields.size()));
    if (!proxied) {
      return new ObjectOp.New(info, fields, Template.of(Template.Form.STATEMENT, instance));
    }
    List<List<Template.Part>> classes = targets.stream()
        .sorted(Comparator.comparing(tracer.types::hasNameableClass))
        .map(type -> Template.parts(", ", tracer.bridges.classObject(type)))
        .toList();
    return new ObjectOp.New(
        info,
        fields,
        Template.cast(
            info.type(),
            CLOSURES,
            ".proxy(",
            ObjectType.of("java.lang.invoke", "MethodHandles"),
            ".lookup(), ",
            instance,
            classes,
            ")"));
  }

  private List<Value> trace(MethodTrace trace, List<Value> operands, List<Type> results) {
    Iterator<Value> held = Lists.map(
            fields,
            field -> trace.builder.as(
                Role.DERIVED, () -> trace.builder.get(field, operands.subList(0, 1))))
        .iterator();
    List<Value> arguments =
        new ArrayList<>(captured.receiver().map(unused -> held.next()).stream().toList());
    captured.self().ifPresent(type -> trace.receivers.bind(type, held.next()));
    captured.variables().forEach(variable -> trace.assign(variable, held.next()));
    List<? extends TypeMirror> types = signatureIn(targets).getParameterTypes();
    arguments.addAll(
        trace.conversions.coerce(Lists.from(operands, 1), Lists.map(types, tracer.types::erasure)));
    if (tree instanceof MemberReferenceTree reference) {
      if (use == Use.SOURCES) {
        return tracer.callees.call(
            trace.builder, tracer.sources.functionFor(reference).orElseThrow(), arguments, results);
      }
      List<Value> result = new MethodReferences(trace).call(reference, arguments, types);
      return results.isEmpty() ? List.of() : trace.conversions.coerce(result, results);
    }
    LambdaExpressionTree lambda = (LambdaExpressionTree) tree;
    Lists.forEachPair(
        lambda.getParameters(),
        arguments,
        (declared, value) ->
            trace.assign((VariableElement) trace.javac.elementOf(declared), value));
    if (lambda.getBody() instanceof StatementTree block) {
      return trace.run(block);
    } else if (results.isEmpty()) {
      trace.expressions.discard((ExpressionTree) lambda.getBody());
      return List.of();
    }
    return List.of(trace.expressions.trace((ExpressionTree) lambda.getBody(), results.get(0)));
  }

  ClassInfo info() {
    return info;
  }

  List<TypeElement> interfaces() {
    return interfaces;
  }

  Procedure.Id body() {
    return body;
  }
}
