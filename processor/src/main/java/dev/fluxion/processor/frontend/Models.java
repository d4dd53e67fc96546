package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Procedure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Finds the model of a method of the JDK: source of Fluxion's own that says what it does. */
final class Models {
  private static final String STREAM = "java.util.stream.BaseStream";

  private final Tracer tracer;
  private final Javac javac;

  Models(Tracer tracer) {
    this.tracer = tracer;
    javac = tracer.javac;
  }

  static boolean isModel(TypeElement type) {
    return type.getQualifiedName().toString().startsWith(ModelSources.PACKAGE + ".");
  }

  /** The function that stands for a call, if it has a model and no stream is involved. */
  Optional<Procedure.Id> of(CallSite site) {
    ExecutableElement method = site.method();
    if (site.is(CallSite.Feature.SUPER)
        || isStream(method.getReturnType())
        || Bridges.operandTypes(method).stream().anyMatch(this::isStream)) {
      return Optional.empty();
    }
    // What a model calls on the type that it models is the JDK's own.
    return find(method, Bridges.operandTypes(method))
        .filter(model -> !Syntax.owner(model).equals(site.caller()))
        .map(model -> tracer.callees.once(
            method,
            () -> tracer.callees.glue(
                site,
                (builder, operands) -> tracer.callees.call(
                    builder,
                    tracer.callees.of(model),
                    operands,
                    tracer.invocations.resultsOf(method)))));
  }

  /** The model with a method's name that takes some operands, in which a stream is a {@code Predicate}. */
  Optional<ExecutableElement> find(ExecutableElement method, List<TypeMirror> operands) {
    if (method.getKind() != ElementKind.METHOD || !tracer.conducts.jdk.declares(method)) {
      return Optional.empty();
    }
    TypeElement owner = Syntax.owner(method);
    int first = operands.size() - method.getParameters().size();
    List<String> wanted = Lists.map(
        Lists.from(operands, first),
        type -> isStream(type) ? "Ljava/util/function/Predicate;" : tracer.types.descriptor(type));
    return (Syntax.isStatic(method) ? Set.of(owner) : javac.supertypesOf(owner))
        .stream()
            .flatMap(type -> javac.model(Syntax.name(type) + "Model").stream())
            .flatMap(model -> ElementFilter.methodsIn(model.getEnclosedElements()).stream())
            .filter(model -> Syntax.name(model).equals(Syntax.name(method))
                && !model.getModifiers().contains(Modifier.PRIVATE))
            .filter(model -> model.getParameters().size() == operands.size()
                && Lists.map(
                        Lists.from(model.getParameters(), first),
                        parameter -> tracer.types.descriptor(parameter.asType()))
                    .equals(wanted))
            .findFirst();
  }

  /** A method, in a class of the models' package, that stands for no one method of the JDK. */
  Optional<ExecutableElement> helper(String className, String name) {
    return helpers(className, name).findFirst();
  }

  /** All its overloads. */
  Stream<ExecutableElement> helpers(String className, String name) {
    return ElementFilter.methodsIn(javac.model(className).orElseThrow().getEnclosedElements())
        .stream()
        .filter(method ->
            Syntax.name(method).equals(name) && !method.getModifiers().contains(Modifier.PRIVATE));
  }

  boolean isStream(TypeMirror type) {
    return (type.getKind() == TypeKind.DECLARED || type.getKind() == TypeKind.TYPEVAR)
        && javac.isSubtype(type, STREAM);
  }
}
