package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * Traces calls: as an operation of the graph, as a call of another traced method, or as foreign
 * code.
 */
final class Calls {
  private final MethodTrace trace;

  Calls(MethodTrace trace) {
    this.trace = trace;
  }

  /** Gives the call's result, unless the method is {@code void}. */
  Optional<Value> method(MethodInvocationTree tree) {
    ExecutableElement method = (ExecutableElement) trace.javac.elementOf(tree.getMethodSelect());
    Optional<Value> receiver = receiver(tree.getMethodSelect(), method);
    if (receiver.isPresent()) {
      return receiver.get().type().isArray() && Syntax.name(method).equals("clone")
          ? Optional.of(trace.builder.apply(Memory.CLONE, receiver.get()))
          : foreign(tree, method, receiver, tree.getArguments());
    }
    Optional<Memory> memory = trace.arrays.operation(method, tree.getArguments());
    Optional<Library> library = trace.tracer.conducts.jdk.libraryFunction(method);
    if (memory.isPresent()) {
      return trace.arrays.apply(memory.get(), tree);
    } else if (library.isPresent()) {
      return call(tree, library.get(), method);
    } else if (ArrayCode.isSetAll(method, tree)) {
      trace.arrays.setAll(tree);
      return Optional.empty();
    } else if (isNullCheckOfArray(method, tree)) {
      return Optional.of(checkedArray(tree));
    } else if (trace.javac.declaration(method).isPresent()) {
      return call(tree, trace.callOf(method), method);
    }
    return foreign(tree, method, receiver, tree.getArguments());
  }

  Value constructor(NewClassTree tree) {
    ExecutableElement constructor = (ExecutableElement) trace.javac.elementOf(tree);
    Optional<List<VariableElement>> captured = trace.tracer.bridges.captures(constructor);
    if (captured.isEmpty()) {
      trace.at(tree);
      trace.obstacle("a local class that uses local variables through lambdas or other classes");
    } else if (!captured.get().isEmpty()) {
      List<Value> operands = Lists.concat(
          arguments(constructor, tree.getArguments(), trace.types::erasure),
          Lists.map(captured.get(), trace::read));
      trace.at(tree);
      Value made = erasedCall(constructor, operands, Conduct.UNKNOWN).orElseThrow();
      return trace.conversions.coerce(made, trace.typeOf(tree));
    }
    Optional<Value> outer =
        Optional.ofNullable(tree.getEnclosingExpression()).map(trace.expressions::trace);
    return foreign(tree, constructor, outer, tree.getArguments()).orElseThrow();
  }

  /**
   * Whether {@code new} must make the user's own class. A copy of an anonymous class cannot extend
   * a hidden one, and cannot be reached through the members that the original adds.
   */
  boolean needsOriginalClass(NewClassTree tree) {
    if (tree.getClassBody() == null
        || !trace.types.hasNameableClass(trace.javac.typeOf(tree.getIdentifier()))) {
      return true;
    }
    Element type = trace.javac.elementOf(tree.getClassBody());
    Set<Tree> outside = new HashSet<>();
    Syntax.forEach(trace.tree, outside::add);
    Syntax.forEach(tree, outside::remove);
    return outside.stream()
        .filter(use -> use instanceof MemberSelectTree || use instanceof MemberReferenceTree)
        .flatMap(use -> trace.javac.findElement(use).stream())
        .anyMatch(member -> type.equals(member.getEnclosingElement()));
  }

  /** Evaluates what stands before a member's name, and gives it if the member needs it. */
  Optional<Value> receiver(ExpressionTree name, Element member) {
    if (!(name instanceof MemberSelectTree select) || namesType(select.getExpression())) {
      return Optional.empty();
    }
    Value qualifier = trace.expressions.trace(select.getExpression());
    return Syntax.isStatic(member) ? Optional.empty() : Optional.of(qualifier);
  }

  private boolean namesType(ExpressionTree tree) {
    return (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
        && trace.javac.findElement(tree).filter(e -> e instanceof TypeElement).isPresent();
  }

  private Optional<Value> call(MethodInvocationTree tree, Op op, ExecutableElement method) {
    List<Value> operands = arguments(method, tree.getArguments(), trace.types::map);
    Type result = trace.types.mapResult(method.getReturnType());
    trace.at(tree);
    if (result == null) {
      trace.builder.node(op, operands, List.of());
      return Optional.empty();
    }
    Value value = trace.builder.value(op, result, operands);
    return Optional.of(trace.conversions.coerce(value, trace.typeOf(tree)));
  }

  /** Evaluates arguments and converts them to their parameters' types, packing any varargs. */
  private List<Value> arguments(
      ExecutableElement method,
      List<? extends ExpressionTree> arguments,
      Function<TypeMirror, Type> mapping) {
    List<Value> values = new ArrayList<>();
    int count = method.getParameters().size();
    for (int i = 0; i < count; i++) {
      TypeMirror type = method.getParameters().get(i).asType();
      Value value = i == count - 1 && isSpread(method, arguments)
          ? trace.arrays.literal(trace.javac.types.erasure(type), Lists.from(arguments, i))
          : trace.expressions.trace(arguments.get(i));
      values.add(trace.conversions.coerce(value, mapping.apply(type)));
    }
    return values;
  }

  private boolean isSpread(ExecutableElement method, List<? extends ExpressionTree> arguments) {
    int last = method.getParameters().size() - 1;
    Types types = trace.javac.types;
    return method.isVarArgs()
        && (arguments.size() != last + 1
            || !types.isAssignable(
                trace.javac.typeOf(arguments.get(last)),
                types.erasure(method.getParameters().get(last).asType())));
  }

  private Optional<Value> foreign(
      ExpressionTree tree,
      ExecutableElement method,
      Optional<Value> receiver,
      List<? extends ExpressionTree> arguments) {
    Conduct conduct = trace.tracer.conducts.ofDirectCall(tree);
    Type result = trace.types.mapResult(trace.javac.typeOf(tree));
    List<Value> receivers = receiver.stream().toList();
    if (!canStayAsWritten(tree, method, arguments)) {
      List<Value> operands =
          Lists.concat(receivers, arguments(method, arguments, trace.types::erasure));
      trace.at(tree);
      return erasedCall(method, operands, conduct)
          .map(value -> trace.conversions.coerce(value, Objects.requireNonNull(result)));
    }
    List<Value> operands = Lists.concat(receivers, Lists.map(arguments, trace.expressions::trace));
    trace.at(tree);
    List<Template.Part> call = directCall(method, result, operands.size());
    // Without its context, a generic or signature-polymorphic call may be given another type.
    boolean needsCast = result != null
        && result.equals(result.erasure())
        && (!method.getTypeParameters().isEmpty()
            || trace.types.packageOf(method).equals("java.lang.invoke"));
    Template code = needsCast
        ? Template.of(Template.Form.LOOSE, "(", Objects.requireNonNull(result), ") ", call)
        : Template.of(Template.Form.STATEMENT, call);
    return emit(code, conduct, method, operands, result);
  }

  /** Whether generated code can name every type involved, so that javac resolves it the same. */
  private boolean canStayAsWritten(
      ExpressionTree tree, ExecutableElement method, List<? extends ExpressionTree> arguments) {
    List<Tree> typed = new ArrayList<>(arguments);
    typed.add(tree);
    boolean reachable = trace.types.isAccessible(method);
    if (Bridges.receiverType(method).isPresent()) {
      if (!(tree instanceof MethodInvocationTree call
          && call.getMethodSelect() instanceof MemberSelectTree select)) {
        return false;
      }
      typed.add(select.getExpression());
      reachable = trace.types.isVisible(method);
    }
    return reachable && typed.stream().map(trace.javac::typeOf).allMatch(trace.types::isExact);
  }

  /** Calls a method with every type erased, which is valid whatever the type arguments were. */
  Optional<Value> erasedCall(ExecutableElement method, List<Value> operands, Conduct conduct) {
    Template.Bridge bridge = trace.tracer.bridges.invoker(method);
    if (!operands.isEmpty()
        && operands.get(0).type().isArray()
        && Bridges.receiverType(method).isPresent()) {
      // A cast to Object would hand the array out, and Object's methods need none.
      return emit(invocation(method), conduct, method, operands, bridge.result());
    }
    List<Value> erased = new ArrayList<>();
    Lists.forEachPair(
        operands,
        bridge.parameters(),
        (operand, type) -> erased.add(trace.conversions.coerce(operand, type)));
    return emit(invocation(method), conduct, method, erased, bridge.result());
  }

  /** The code that calls a method on operands of its erased parameter types. */
  Template invocation(ExecutableElement method) {
    Template.Bridge bridge = trace.tracer.bridges.invoker(method);
    boolean direct = trace.types.isAccessible(method)
        && method.getParameters().stream().allMatch(p -> trace.types.hasNameableClass(p.asType()))
        && !(method.getKind() == ElementKind.CONSTRUCTOR
            && Bridges.receiverType(method).isPresent());
    int count = bridge.parameters().size();
    return direct
        ? Template.of(Template.Form.STATEMENT, directCall(method, bridge.result(), count))
        : Template.of(Template.Form.STATEMENT, bridge, argumentList(0, count));
  }

  /** The code that calls a traced method on operands of its mapped parameter types. */
  Template invocationOfTraced(ExecutableElement method) {
    boolean exact = trace.types.isExact(method.getReturnType())
        && method.getParameters().stream().allMatch(p -> trace.types.isExact(p.asType()));
    Template.Bridge bridge = trace.tracer.bridges.invoker(method);
    return exact
        ? invocation(method)
        : Template.of(
            Template.Form.STATEMENT, bridge, argumentList(0, bridge.parameters().size()));
  }

  private List<Template.Part> directCall(
      ExecutableElement method, @Nullable Type result, int count) {
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return Template.parts("new ", Objects.requireNonNull(result), argumentList(0, count));
    }
    String selection = "." + Syntax.name(method);
    return Syntax.isStatic(method)
        ? Template.parts(
            trace.types.erasure(Syntax.owner(method).asType()), selection, argumentList(0, count))
        : Template.parts(Conversions.TIGHT, selection, argumentList(1, count));
  }

  private Optional<Value> emit(
      Template code, Conduct conduct, Element method, List<Value> operands, @Nullable Type result) {
    List<Value> results = result == null ? List.of() : List.of(Value.of(result));
    trace.builder.node(new Foreign(code, conduct, Syntax.describe(method)), operands, results);
    return results.stream().findFirst();
  }

  private boolean isNullCheckOfArray(ExecutableElement method, MethodInvocationTree tree) {
    return Syntax.isNullCheck(method)
        && trace.typeOf(tree.getArguments().get(0)).isArray();
  }

  /** The result is the argument itself, which keeps the array in sight. */
  private Value checkedArray(MethodInvocationTree tree) {
    List<Value> operands = Lists.map(tree.getArguments(), trace.expressions::trace);
    requireNonNull(operands);
    return operands.get(0);
  }

  void requireNonNull(List<Value> operands) {
    Template code = Template.of(
        Template.Form.STATEMENT,
        ObjectType.of("java.util", "Objects"),
        ".requireNonNull",
        argumentList(0, operands.size()));
    trace.builder.node(
        new Foreign(code, Conduct.PURE, "Objects.requireNonNull"), operands, List.of());
  }

  /** The operands in a range of positions, in parentheses. */
  static List<Template.Part> argumentList(int from, int to) {
    return Template.parts("(", arguments(from, to), ")");
  }

  static List<Template.Part> arguments(int from, int to) {
    List<Template.Part> parts = new ArrayList<>();
    for (int i = from; i < to; i++) {
      parts.addAll(Template.parts(i > from ? ", " : "", new Template.Operand(i, false)));
    }
    return parts;
  }
}
