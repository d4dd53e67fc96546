package dev.fluxion.processor.frontend;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/**
 * A record's canonical constructor. Nothing else can set a record's fields, so the real one always
 * runs. If it computes components, a copy of its body runs before it, which gives their derivatives.
 */
final class Records {
  private final Tracer tracer;
  private final ExecutableElement constructor;
  private final TypeElement type;
  private final List<VariableElement> fields;

  /** The statements that do more than copy a parameter to its field. */
  private final List<StatementTree> logic = new ArrayList<>();

  /** The components that do not simply get their arguments. */
  private final Set<String> computed = new HashSet<>();

  private Records(Tracer tracer, ExecutableElement constructor) {
    this.tracer = tracer;
    this.constructor = constructor;
    type = Syntax.owner(constructor);
    fields = Syntax.instanceFields(type);
    Javac javac = tracer.javac;
    for (StatementTree statement : ((MethodTree)
            javac.declaration(constructor).orElseThrow().getLeaf())
        .getBody()
        .getStatements()) {
      if (!Construction.callsSuper(statement)
          && Factories.copyIn(javac, statement, constructor)
              .filter(copy -> fields.indexOf(copy.field()) == copy.parameter())
              .isEmpty()) {
        logic.add(statement);
        Syntax.forEach(
            statement,
            tree -> Syntax.assignedBy(tree)
                .flatMap(javac::findElement)
                .filter(target ->
                    fields.contains(target) || constructor.getParameters().contains(target))
                .ifPresent(target -> computed.add(Syntax.name(target))));
      }
    }
  }

  static Optional<Records> ofCanonical(Tracer tracer, ExecutableElement constructor) {
    TypeElement type = Syntax.owner(constructor);
    Function<Element, String> descriptor = variable -> tracer.types.descriptor(variable.asType());
    boolean canonical = type.getKind() == ElementKind.RECORD
        && Lists.map(Syntax.instanceFields(type), descriptor)
            .equals(Lists.map(constructor.getParameters(), descriptor));
    return canonical ? Optional.of(new Records(tracer, constructor)) : Optional.empty();
  }

  static Optional<Records> of(Tracer tracer, TypeElement type) {
    return type.getKind() != ElementKind.RECORD || !tracer.javac.isInSight(type)
        ? Optional.empty()
        : ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
            .flatMap(c -> ofCanonical(tracer, c).stream())
            .findFirst();
  }

  ClassInfo.Kind kind() {
    if (logic.isEmpty()) {
      return ClassInfo.Kind.VALUE;
    }
    return isReplayed() ? ClassInfo.Kind.OTHER : ClassInfo.Kind.EXTENSION;
  }

  /** A body that only checks is replayed too, if it plainly has no effect: then the record may never be made. */
  boolean isReplayed() {
    return !logic.isEmpty()
        && (!computed.isEmpty() || logic.stream().noneMatch(this::mayHaveEffect));
  }

  private boolean mayHaveEffect(Tree tree) {
    if (tree instanceof MethodInvocationTree call) {
      ExecutableElement callee = tracer.javac.calleeOf(call);
      if (tracer.conducts.jdk.libraryFunction(callee).isEmpty() && !Syntax.isNullCheck(callee)) {
        return true;
      }
    }
    return tree instanceof NewClassTree
        || Syntax.assignedBy(tree)
            .filter(target -> Usage.local(tracer.javac, target).isEmpty())
            .isPresent()
        || (!(tree instanceof ThrowTree)
            && Syntax.children(tree).stream().anyMatch(this::mayHaveEffect));
  }

  /** Whether the real record's field holds a twin of what the copy computes, such as another clone. */
  boolean holdsTwin(VariableElement field) {
    return computed.contains(Syntax.name(field)) && !field.asType().getKind().isPrimitive();
  }

  /** Each field that holds no twin, with the position of its parameter. */
  List<Factories.Copy> copies() {
    return fields.stream()
        .filter(field -> !holdsTwin(field))
        .map(field -> new Factories.Copy(field, fields.indexOf(field)))
        .toList();
  }

  Value construct(Builder builder, List<Value> arguments, Template original) {
    List<Value> components = arguments;
    if (isReplayed()) {
      components = replay(builder, arguments);
    } else if (!logic.isEmpty()) {
      builder.node(new Control.Call(ghost()), arguments, List.of());
    }
    Map<Field, Value> assigned = new LinkedHashMap<>();
    Lists.forEachPair(Lists.map(fields, tracer.fields::of), components, assigned::put);
    return Factories.create(builder, tracer.classes.infoOf(type), assigned, arguments, original);
  }

  private List<Value> replay(Builder builder, List<Value> arguments) {
    MethodTrace trace =
        new Construction(tracer, builder, type, Map.of()).trace(constructor, arguments);
    List<Value> components = new ArrayList<>();
    Lists.forEachPair(
        fields,
        constructor.getParameters(),
        (field, parameter) -> components.add(
            trace.bindings.find(new Slot.Local(field)).orElseGet(() -> trace.read(parameter))));
    return components;
  }

  /** Shows the analyses what the real constructor does. */
  private Procedure.Id ghost() {
    return tracer.callees.define(
        new Procedure.Id("construct", Syntax.describe(constructor), Procedure.Kind.GHOST),
        new Callees.Definition(
            tracer.callees.bodyOf(constructor).origin(),
            tracer.callees.parametersOf(constructor),
            List.of(),
            Template.NONE,
            (builder, arguments) -> {
              replay(builder, arguments);
              return List.of();
            }));
  }
}
