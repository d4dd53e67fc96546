package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** {@code Object.clone}, as a blank object of the receiver's class that then gets each of its fields. */
final class Clones {
  private final Tracer tracer;
  private final CallSite site;

  Clones(Tracer tracer, CallSite site) {
    this.site = site;
    this.tracer = tracer;
  }

  static boolean isObjectClone(ExecutableElement method) {
    return Syntax.name(method).equals("clone")
        && Syntax.owner(method).getQualifiedName().contentEquals("java.lang.Object");
  }

  /** The code that copies an instance of exactly one class. */
  Optional<Callees.Code> of(ClassInfo receiver) {
    return tracer
        .classes
        .elementOf(receiver)
        .filter(tracer.javac::isInSight)
        .map(type -> (builder, operands) -> {
          boolean cloneable = receiver.supertypes().contains("java.lang.Cloneable");
          if (cloneable
              && receiver.kind() == ClassInfo.Kind.OTHER
              && type.getRecordComponents().isEmpty()) {
            return copy(builder, type, operands.get(0));
          }
          // Only the real method can copy a record or a compiled class's state, or throw as it
          // does.
          Conduct conduct = cloneable ? Conducts.ANYTHING : Conduct.PURE.holding(Set.of(0));
          return new Invoker(tracer, builder).asForeign(site, conduct, operands);
        });
  }

  private List<Value> copy(Builder builder, TypeElement type, Value original) {
    TypeElement object = tracer.javac.findType("java.lang.Object").orElseThrow();
    Template.Bridge allocator = tracer.bridges.allocator(
        type, ElementFilter.constructorsIn(object.getEnclosedElements()).get(0));
    ClassInfo info = tracer.classes.infoOf(type);
    Value made = builder
        .value(
            new ObjectOp.New(
                info, List.of(), Template.of(Template.Form.STATEMENT, allocator, "()")),
            info.type())
        .suggestName("copy");
    Conversions conversions = new Conversions(tracer, builder);
    for (Field field : fieldsOf(type)) {
      List<Value> both = Lists.map(
          List.of(original, made),
          each -> conversions.coerce(each, Objects.requireNonNull(field.holder())));
      builder.effect(new ObjectOp.Put(field), both.get(1), builder.get(field, both.subList(0, 1)));
    }
    return conversions.coerce(List.of(made), List.of(tracer.types.erasure(object.asType())));
  }

  private List<Field> fieldsOf(TypeElement type) {
    List<Field> fields = new ArrayList<>();
    for (TypeElement owner : Lists.filter(
        tracer.javac.supertypesOf(type),
        each -> each.getKind().isClass() && tracer.javac.isInSight(each))) {
      if (Syntax.isInner(owner)) {
        fields.add(tracer.fields.outer(owner));
      }
      tracer
          .captures
          .of(owner)
          .forEach(variable -> fields.add(tracer.fields.captured(owner, variable)));
      fields.addAll(Lists.map(Syntax.instanceFields(owner), tracer.fields::of));
    }
    return fields;
  }
}
