package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.EnumSet;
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
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.Types;

/** Traces calls and {@code new}: evaluates their operands in order, and hands them to the {@link Invoker}. */
final class Calls {
  private final MethodTrace trace;

  Calls(MethodTrace trace) {
    this.trace = trace;
  }

  /** Gives the call's result, unless the method is {@code void}. */
  Optional<Value> method(MethodInvocationTree tree) {
    ExecutableElement method = trace.javac.calleeOf(tree);
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      trace.construction().delegate(trace, tree);
      return Optional.empty();
    }
    Optional<Memory> memory = trace.arrays.operation(method, tree.getArguments());
    if (memory.isPresent() && !trace.tracer.ruledCalls.covers(method)) {
      return trace.arrays.apply(memory.get(), tree);
    }
    List<Value> results = new Pipelines(trace).trace(tree).orElseGet(() -> call(tree, method));
    return results.stream()
        .findFirst()
        .map(result -> trace.conversions.coerce(result, trace.typeOf(tree)));
  }

  private List<Value> call(MethodInvocationTree tree, ExecutableElement method) {
    List<Value> operands = new ArrayList<>(
        trace.receivers.of(tree.getMethodSelect(), method).stream().toList());
    if (method.isVarArgs()
        && method.getModifiers().contains(Modifier.NATIVE)
        && trace.javac.packageOf(method).equals("java.lang.invoke")) {
      return signaturePolymorphic(tree, method, operands);
    }
    if (TensorCalls.readsElement(method)
        && isSpread(trace.javac, method, Lists.map(tree.getArguments(), trace.javac::typeOf))) {
      tree.getArguments()
          .forEach(index ->
              operands.add(trace.conversions.coerce(trace.expressions.trace(index), Scalar.INT)));
      trace.at(tree);
      return List.of(trace.builder.value(TensorOp.READ, Scalar.DOUBLE, operands));
    }
    operands.addAll(arguments(method, tree.getArguments()));
    trace.at(tree);
    return trace.invoker.invoke(site(method, qualifierOf(tree), tree.getArguments()), operands);
  }

  private static Optional<ExpressionTree> qualifierOf(MethodInvocationTree tree) {
    return tree.getMethodSelect() instanceof MemberSelectTree select
        ? Optional.of(select.getExpression())
        : Optional.empty();
  }

  /** A method handle takes its types from the call as it is written. */
  private List<Value> signaturePolymorphic(
      MethodInvocationTree tree, ExecutableElement method, List<Value> receiver) {
    List<Value> operands =
        Lists.concat(receiver, Lists.map(tree.getArguments(), trace.expressions::trace));
    List<Type> results = trace.types.results(trace.javac.typeOf(tree));
    List<Template.Part> call = trace.tracer.invocations.direct(method, operands.size());
    Template code = results.isEmpty()
        ? Template.of(Template.Form.STATEMENT, call)
        : Template.cast(results.get(0), call);
    trace.at(tree);
    return trace.builder.results(
        new Foreign(code, Conducts.ANYTHING, Syntax.describe(method)), operands, results);
  }

  Value constructor(NewClassTree tree) {
    ExecutableElement constructor = trace.javac.calleeOf(tree);
    TypeElement type = Syntax.owner(constructor);
    List<Value> operands = new ArrayList<>();
    List<ExpressionTree> arguments = new ArrayList<>(tree.getArguments());
    if (tree.getEnclosingExpression() != null && tree.getClassBody() == null) {
      operands.add(trace.expressions.trace(tree.getEnclosingExpression()));
      trace.builder.effect(ObjectOp.REQUIRE_NON_NULL, operands.get(0));
    } else {
      trace.receivers.outerFor(type).ifPresent(operands::add);
      // An anonymous class takes its superclass's outer instance as an argument.
      arguments.addAll(0, Stream.ofNullable(tree.getEnclosingExpression()).toList());
    }
    operands.addAll(arguments(constructor, arguments));
    operands.addAll(Lists.map(trace.tracer.captures.of(type), trace::read));
    trace.at(tree);
    Value made = trace
        .invoker
        .invoke(site(constructor, Optional.empty(), arguments), operands)
        .get(0);
    return trace.conversions.coerce(made, trace.typeOf(tree));
  }

  /** Describes a call, given what stands before the method's name. */
  CallSite site(
      ExecutableElement method,
      Optional<ExpressionTree> qualifier,
      List<? extends ExpressionTree> arguments) {
    List<TypeMirror> types = new ArrayList<>();
    Bridges.receiverType(method)
        .ifPresent(declared -> types.add(qualifier.map(trace.javac::typeOf).orElse(declared)));
    arguments.forEach(argument -> types.add(trace.javac.typeOf(argument)));
    Set<CallSite.Feature> features = EnumSet.noneOf(CallSite.Feature.class);
    TypeElement caller = trace.owner;
    if (!Syntax.isStatic(method)
        && qualifier.filter(tree -> Syntax.isKeyword(tree, "super")).isPresent()) {
      features.add(CallSite.Feature.SUPER);
      caller = trace.receivers.classNamedBy(qualifier.get());
    }
    if (qualifier
        .flatMap(trace.javac::fieldNamedBy)
        .filter(field -> Syntax.describe(field).matches("System\\.(out|err)"))
        .isPresent()) {
      features.add(CallSite.Feature.CONSOLE);
    }
    if (arguments.stream().anyMatch(this::isUnseenFunction)) {
      features.add(CallSite.Feature.UNSEEN_FUNCTION);
    }
    return new CallSite(method, caller, types, features);
  }

  private boolean isUnseenFunction(ExpressionTree argument) {
    return !Syntax.isClosure(argument)
        && trace.javac.types.asElement(trace.javac.typeOf(argument)) instanceof TypeElement type
        && trace.javac.supertypesOf(type).stream().anyMatch(JdkConducts::isFunction);
  }

  /** Evaluates arguments and converts them to their parameters' erased types, packing any varargs. */
  List<Value> arguments(ExecutableElement method, List<? extends ExpressionTree> arguments) {
    if (Syntax.owner(method).getQualifiedName().contentEquals("java.util.Comparator")) {
      arguments.forEach(trace.tracer.lambdas::markAsKey);
    }
    List<Value> values = new ArrayList<>();
    int count = method.getParameters().size();
    for (int i = 0; i < count; i++) {
      TypeMirror type = method.getParameters().get(i).asType();
      Value value =
          i == count - 1 && isSpread(trace.javac, method, Lists.map(arguments, trace.javac::typeOf))
              ? trace.arrays.literal(
                  spreadType(type, Lists.from(arguments, i)), Lists.from(arguments, i))
              : trace.expressions.trace(arguments.get(i));
      values.add(trace.conversions.coerce(value, trace.types.erasure(type)));
    }
    return values;
  }

  /** Javac makes the array of a generic parameter from the inferred type, which a cast may later check. */
  private TypeMirror spreadType(TypeMirror declared, List<? extends ExpressionTree> items) {
    Types types = trace.javac.types;
    List<TypeMirror> classes = Lists.map(items, item -> trace.javac.typeOf(item));
    boolean alike = TypeMapper.component(declared).getKind() == TypeKind.TYPEVAR
        && !classes.isEmpty()
        && classes.stream()
            .allMatch(
                type -> (type.getKind() == TypeKind.DECLARED || type.getKind() == TypeKind.ARRAY)
                    && types.isSameType(types.erasure(type), types.erasure(classes.get(0))));
    return alike
            && !trace.tracer.conducts.jdk.declares(
                ((TypeVariable) TypeMapper.component(declared)).asElement())
        ? types.getArrayType(types.erasure(classes.get(0)))
        : types.erasure(declared);
  }

  /** Whether arguments of some types are to be packed into a method's last parameter. */
  static boolean isSpread(
      Javac javac, ExecutableElement method, List<? extends TypeMirror> arguments) {
    int last = method.getParameters().size() - 1;
    Types types = javac.types;
    return method.isVarArgs()
        && (arguments.size() != last + 1
            || !types.isAssignable(
                arguments.get(last),
                types.erasure(method.getParameters().get(last).asType())));
  }
}
