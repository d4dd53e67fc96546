package dev.fluxion.processor.frontend;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.StatementTree;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Defines the function that {@code new} calls for one constructor, which gives the finished object. */
final class Factories {
  private final Tracer tracer;
  private final ExecutableElement constructor;
  private final TypeElement type;
  private final List<VariableElement> captured;
  private final Template original;

  Factories(Tracer tracer, ExecutableElement constructor) {
    this.tracer = tracer;
    this.constructor = constructor;
    type = Syntax.owner(constructor);
    captured = tracer.captures.of(type);
    // What javac adds to the parameters of these constructors differs between its versions.
    boolean uncertain = !captured.isEmpty() || (Syntax.isLocalClass(type) && Syntax.isInner(type));
    original = uncertain ? Template.NONE : tracer.invocations.of(CallSite.of(constructor));
  }

  Procedure.Id define() {
    Optional<Records> record = Records.ofCanonical(tracer, constructor);
    Procedure.Kind kind = record.filter(Records::isReplayed).isPresent()
        ? Procedure.Kind.REPLAY
        : Procedure.Kind.METHOD;
    List<Value> parameters = Lists.concat(
        tracer.callees.parametersOf(constructor),
        Lists.map(captured, tracer.callees::parameterFor));
    Callees.Code code = record
        .<Callees.Code>map(canonical ->
            (builder, operands) -> List.of(canonical.construct(builder, operands, original)))
        .orElse((builder, operands) -> List.of(construct(builder, operands)));
    return tracer.callees.define(
        new Procedure.Id("new" + Syntax.className(type), Syntax.describe(constructor), kind),
        new Callees.Definition(
            tracer.callees.bodyOf(constructor).origin(),
            parameters,
            tracer.invocations.resultsOf(constructor),
            original,
            code));
  }

  private Value construct(Builder builder, List<Value> operands) {
    int declared = operands.size() - captured.size();
    Map<VariableElement, Value> values = new LinkedHashMap<>();
    Lists.forEachPair(captured, Lists.from(operands, declared), values::put);
    return onlyAssignments(operands)
        .map(assigned -> create(builder, assigned, operands))
        .orElseGet(() -> new Construction(tracer, builder, type, values)
            .run(constructor, operands.subList(0, declared)));
  }

  /** The user's own constructor can make the object, if it is known what each field gets. */
  private Value create(Builder builder, Map<Field, Value> assigned, List<Value> operands) {
    StaticBlocks.run(new MethodTrace(tracer, tracer.callees.bodyOf(constructor), builder));
    return create(builder, tracer.classes.infoOf(type), assigned, operands, original);
  }

  /** Makes an object by code that takes some operands, and that leaves some values in its fields. */
  static Value create(
      Builder builder,
      ClassInfo type,
      Map<Field, Value> assigned,
      List<Value> operands,
      Template code) {
    List<Value> values = List.copyOf(assigned.values());
    boolean same = values.equals(operands);
    Op make = new ObjectOp.New(
        type, List.copyOf(assigned.keySet()), same ? code : code.shifted(values.size()));
    return builder.value(make, type.type(), same ? values : Lists.concat(values, operands));
  }

  /** What each field gets, if the constructor and the initialisers do nothing but assign parameters. */
  private Optional<Map<Field, Value>> onlyAssignments(List<Value> operands) {
    if (original.equals(Template.NONE)
        || !type.getSuperclass().toString().equals("java.lang.Object")
        || !Construction.initialisers(tracer.javac, type).isEmpty()) {
      return Optional.empty();
    }
    Map<Field, Value> assigned = new LinkedHashMap<>();
    int first = operands.size() - constructor.getParameters().size();
    if (first > 0) {
      assigned.put(tracer.fields.outer(type), operands.get(0));
    }
    for (StatementTree statement :
        tracer.callees.compiling(constructor).getBody().getStatements()) {
      Optional<Copy> copy = copyIn(tracer.javac, statement, constructor);
      if (copy.isPresent()) {
        assigned.put(
            tracer.fields.of(copy.get().field()),
            operands.get(first + copy.get().parameter()));
      } else if (!Construction.callsSuper(statement)) {
        return Optional.empty();
      }
    }
    return Optional.of(assigned);
  }

  /** The statement {@code this.field = parameter}, with no conversion. */
  record Copy(VariableElement field, int parameter) {}

  static Optional<Copy> copyIn(
      Javac javac, StatementTree statement, ExecutableElement constructor) {
    if (!(statement instanceof ExpressionStatementTree step
        && step.getExpression() instanceof AssignmentTree assignment
        && Places.isOnThis(assignment.getVariable()))) {
      return Optional.empty();
    }
    return Usage.local(javac, assignment.getExpression())
        .filter(constructor.getParameters()::contains)
        .flatMap(parameter -> javac
            .fieldNamedBy(assignment.getVariable())
            .filter(field ->
                !Syntax.isStatic(field) && Syntax.owner(field).equals(Syntax.owner(constructor)))
            .filter(field -> javac.types.isSameType(
                javac.types.erasure(field.asType()), javac.types.erasure(parameter.asType())))
            .map(field -> new Copy(field, constructor.getParameters().indexOf(parameter))));
  }
}
