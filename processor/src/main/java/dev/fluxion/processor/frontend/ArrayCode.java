package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/** Traces the making of arrays, and the JDK's methods that copy, fill and sort them. */
final class ArrayCode {
  /** A longer initialiser becomes stores, so that it can be split between methods. */
  private static final int LONGEST_LITERAL = 32;

  private final MethodTrace trace;

  ArrayCode(MethodTrace trace) {
    this.trace = trace;
  }

  Value create(NewArrayTree tree) {
    TypeMirror type = trace.javac.typeOf(tree);
    if (tree.getInitializers() != null) {
      return literal(type, tree.getInitializers());
    }
    return allocate(
        type, Lists.map(tree.getDimensions(), size -> trace.expressions.trace(size, Scalar.INT)));
  }

  Value literal(TypeMirror type, List<? extends ExpressionTree> items) {
    return of(type, Lists.map(items, item -> () -> trace.expressions.trace(item)));
  }

  /** An array of some values, each of which is evaluated in its turn. */
  Value of(TypeMirror type, List<Supplier<Value>> items) {
    Type arrayType = trace.types.erasure(type);
    if (items.size() <= LONGEST_LITERAL && trace.types.hasNameableClass(type)) {
      List<Value> elements =
          Lists.map(items, item -> trace.conversions.coerce(item.get(), arrayType.element()));
      return trace.builder.value(Memory.LITERAL, arrayType, elements);
    }
    Value array = allocate(type, List.of(Value.integer(items.size())));
    for (int i = 0; i < items.size(); i++) {
      Value element = trace.conversions.coerce(items.get(i).get(), arrayType.element());
      trace.builder.effect(Memory.STORE, array, Value.integer(i), element);
    }
    return array;
  }

  Value allocate(TypeMirror type, List<Value> lengths) {
    Type arrayType = trace.types.erasure(type);
    if (trace.types.hasNameableClass(type)) {
      return trace.builder.value(Memory.NEW, arrayType, lengths);
    }
    TypeMirror element = type;
    for (int i = 0; i < lengths.size(); i++) {
      element = TypeMapper.component(element);
    }
    Template code = Template.of(
        Template.Form.LOOSE,
        "(",
        arrayType.erasure(),
        ") ",
        ObjectType.of("java.lang.reflect", "Array"),
        ".newInstance(",
        trace.tracer.bridges.classObject(element),
        ", ",
        Template.arguments(0, lengths.size()),
        ")");
    return trace.foreign(
        code, Conduct.of(Conduct.Trait.ALLOCATES), "a new array", arrayType, lengths);
  }

  /** The graph's operation for a call of a static method, if it has one. */
  Optional<Memory> operation(ExecutableElement method, List<? extends ExpressionTree> arguments) {
    if (arguments.isEmpty() || !trace.typeOf(arguments.get(0)).isArray()) {
      return Optional.empty();
    }
    Type array = trace.typeOf(arguments.get(0));
    int count = arguments.size();
    return Optional.ofNullable(
        switch (Syntax.owner(method) + "." + Syntax.name(method)) {
          case "java.lang.System.arraycopy" ->
            array.equals(trace.typeOf(arguments.get(2))) ? Memory.ARRAYCOPY : null;
          case "java.util.Arrays.copyOf" -> count == 2 ? Memory.COPY_OF : null;
          case "java.util.Arrays.copyOfRange" -> count == 3 ? Memory.COPY_OF_RANGE : null;
          case "java.util.Arrays.fill" ->
            array.element() instanceof Scalar
                    || array.element().equals(trace.typeOf(arguments.get(count - 1)))
                    || arguments.get(count - 1).getKind() == Tree.Kind.NULL_LITERAL
                ? Memory.FILL
                : null;
          case "java.util.Arrays.sort", "java.util.Arrays.parallelSort" ->
            array.element() instanceof Scalar ? Memory.SORT : null;
          default -> null;
        });
  }

  Optional<Value> apply(Memory op, MethodInvocationTree tree) {
    List<Value> operands = new ArrayList<>();
    for (ExpressionTree argument : tree.getArguments()) {
      boolean isArray = operands.isEmpty() || (op == Memory.ARRAYCOPY && operands.size() == 2);
      boolean isFiller =
          op == Memory.FILL && operands.size() == tree.getArguments().size() - 1;
      operands.add(
          isArray
              ? trace.expressions.trace(argument)
              : trace.expressions.trace(
                  argument, isFiller ? operands.get(0).type().element() : Scalar.INT));
    }
    trace.at(tree);
    if (op.isCopy()) {
      Value copy = trace.builder.value(op, operands.get(0).type(), operands);
      return Optional.of(trace.conversions.coerce(copy, trace.typeOf(tree)));
    }
    trace.builder.node(op, operands, List.of());
    return Optional.empty();
  }
}
