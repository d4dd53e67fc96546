package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Conduct.Trait.CLOBBERS;
import static dev.fluxion.processor.graph.Conduct.Trait.FINDS;
import static dev.fluxion.processor.graph.Conduct.Trait.INSPECTS;
import static dev.fluxion.processor.graph.Conduct.Trait.KEPT_FROM_VARIED;
import static dev.fluxion.processor.graph.Conduct.Trait.MUTATES;
import static dev.fluxion.processor.graph.Conduct.Trait.UNKNOWN_OVERRIDE;
import static dev.fluxion.processor.graph.Conduct.Trait.WRITES_ARRAYS;

import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Selector;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.stored.Unusable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** One virtual call, which finds the body that each class runs for it. */
final class VirtualMethod implements Selector {
  private final Tracer tracer;
  private final Javac javac;
  private final CallSite site;
  private final ExecutableElement method;
  private final Map<ClassInfo, Optional<Procedure.Id>> implementations = new HashMap<>();
  private Procedure.@Nullable Id fallback;

  VirtualMethod(Tracer tracer, CallSite site) {
    this.tracer = tracer;
    this.site = site;
    javac = tracer.javac;
    method = site.method();
  }

  @Override
  public Occasion occasion() {
    return switch (Syntax.name(method)) {
      case "equals", "hashCode", "compareTo" -> Occasion.HELD;
      case "toString" -> Occasion.SHOWN;
      default -> Occasion.GIVEN;
    };
  }

  @Override
  public List<Type> parameters() {
    return tracer.invocations.parametersOf(site);
  }

  @Override
  public List<Type> results() {
    return tracer.invocations.resultsOf(method);
  }

  @Override
  public boolean isImplementedByJdk() {
    return tracer.conducts.jdk.declares(method)
        && !JdkConducts.isFunction(Syntax.owner(method))
        && !Clones.isObjectClone(method);
  }

  @Override
  public Optional<Procedure.Id> implementationIn(ClassInfo receiver) {
    if (!implementations.containsKey(receiver)) {
      implementations.put(receiver, adapt(receiver).map(code -> tracer.callees.glue(site, code)));
    }
    return Maps.get(implementations, receiver);
  }

  /** Whether a class has source of its own for the method. */
  boolean isOverriddenIn(ClassInfo receiver) {
    return tracer.classes.elementOf(receiver).map(javac::isInSight).orElse(true)
        && implementationIn(receiver).isPresent();
  }

  /** The code that takes this call's operands to a class's body for it, and brings the result back. */
  private Optional<Callees.Code> adapt(ClassInfo receiver) {
    if (!receiver.supertypes().contains(tracer.javac.binaryName(Syntax.owner(method)))) {
      return Optional.empty();
    }
    Optional<Lambda> lambda = tracer.lambdas.of(receiver);
    List<TypeElement> types = lambda
        .map(Lambda::interfaces)
        .orElseGet(() -> tracer.classes.elementOf(receiver).stream().toList());
    ExecutableElement target =
        site.is(CallSite.Feature.SUPER) ? method : Overrides.mostSpecific(javac, types, method);
    if (types.stream().anyMatch(javac.storedBodies::hasOtherMembers)
        && javac.soundDeclaration(target).isPresent()) {
      return Optional.empty();
    }
    if (Clones.isObjectClone(target)) {
      return new Clones(tracer, site).of(receiver);
    }
    if (target.getModifiers().contains(Modifier.ABSTRACT) && lambda.isPresent()) {
      return Optional.of(calling(lambda.get().body()))
          .filter(unused -> !Overrides.isObjectMethod(target));
    }
    if (tracer.ruledCalls.covers(target)) {
      return Optional.of(calling(tracer.ruledCalls.exact(CallSite.of(target))));
    }
    Optional<Field> field = tracer.fields.returnedBy(target);
    if (field.isPresent()) {
      return Optional.of((builder, operands) -> {
        Invoker invoker = new Invoker(tracer, builder);
        return invoker.conversions.coerce(invoker.invoke(CallSite.of(target), operands), results());
      });
    }
    // Sources that do not match are an error now, and not an exception later.
    Optional<Procedure.Id> body = javac
        .soundDeclaration(target)
        .or(() -> javac
            .declaration(target)
            .filter(unused -> javac
                .storedBodies
                .whyUnusable(target)
                .filter(Unusable::isMismatch)
                .isPresent()))
        .map(unused -> tracer.callees.of(target));
    boolean isBox = types.stream().noneMatch(javac::isInSight) && lambda.isEmpty();
    return (isBox ? tracer.models.of(CallSite.of(target)) : body).map(this::calling);
  }

  private Callees.Code calling(Procedure.Id callee) {
    return (builder, operands) -> tracer.callees.call(builder, callee, operands, results());
  }

  @Override
  public List<ClassInfo> candidates() {
    // Every class of the compilation would be a candidate for these, and they give no numbers.
    if ((Overrides.isObjectMethod(method) && !javac.isInSight(Syntax.owner(method)))
        || !(javac.types.asElement(javac.types.erasure(site.operandTypes().get(0)))
            instanceof TypeElement declared)) {
      return List.of();
    }
    TypeElement named = javac.supertypesOf(declared).contains(Syntax.owner(method))
        ? declared
        : Syntax.owner(method);
    TypeElement type = site.is(CallSite.Feature.SUPER) ? site.caller() : named;
    List<ClassInfo> classes =
        Lists.map(tracer.classes.implementationsOf(type), tracer.classes::infoOf);
    classes.addAll(tracer.lambdas.constantsOf(type));
    if (type.getQualifiedName().contentEquals("java.lang.Number")) {
      Stream.of(Scalar.DOUBLE, Scalar.FLOAT).map(tracer.classes::boxInfo).forEach(classes::add);
    }
    return classes;
  }

  @Override
  public Procedure.Id fallback() {
    if (fallback == null) {
      Callees.Code foreign =
          (builder, operands) -> new Invoker(tracer, builder).asForeign(site, conduct(), operands);
      fallback = tracer.ruledCalls.covers(method)
          ? tracer.ruledCalls.inherited(site, foreign)
          : tracer.models.of(site).orElseGet(() -> tracer.callees.glue(site, foreign));
    }
    return fallback;
  }

  /** A call that would run a library's own code is known to lose derivatives, but one of these may never come. */
  private Conduct conduct() {
    TypeElement owner = Syntax.owner(method);
    boolean isAbstract = method.getModifiers().contains(Modifier.ABSTRACT);
    boolean open = javac.isInSight(owner)
        || Clones.isObjectClone(method)
        || (isAbstract
            && (tracer.conducts.jdk.declares(method)
                ? JdkConducts.isFunction(owner)
                : javac.elements.isFunctionalInterface(owner)
                    || !tracer.classes.implementationsOf(owner).isEmpty()));
    if (open && javac.sourcesJars.declares(tracer.javac.binaryName(owner))) {
      return Conduct.of(
          FINDS, INSPECTS, MUTATES, WRITES_ARRAYS, CLOBBERS, UNKNOWN_OVERRIDE, KEPT_FROM_VARIED);
    } else if (open) {
      return Conducts.ANYTHING.without(Conduct.Trait.GLOBAL).with(UNKNOWN_OVERRIDE);
    }
    boolean unboxes = owner.getQualifiedName().contentEquals("java.lang.Number")
        && results().stream().anyMatch(Type::isFloating);
    return tracer.conducts.of(site).withIf(unboxes, UNKNOWN_OVERRIDE);
  }

  @Override
  public String toString() {
    return Syntax.describe(method);
  }
}
