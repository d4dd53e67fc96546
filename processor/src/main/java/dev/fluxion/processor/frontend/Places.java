package dev.fluxion.processor.frontend;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** Traces what can be assigned to: local variables, array elements and fields. */
final class Places {
  private final MethodTrace trace;

  Places(MethodTrace trace) {
    this.trace = trace;
  }

  /** A variable whose array, index or receiver has been evaluated. */
  record Place(Supplier<Value> reader, UnaryOperator<Value> writer) {
    Value get() {
      return reader.get();
    }

    /** Converts a value to the variable's type, assigns it and gives it. */
    Value set(Value value) {
      return writer.apply(value);
    }
  }

  Place of(ExpressionTree expression) {
    ExpressionTree tree = Syntax.withoutParentheses(expression);
    if (tree instanceof ArrayAccessTree access) {
      Value array = trace.expressions.trace(access.getExpression());
      List<Value> address = List.of(array, trace.expressions.trace(access.getIndex(), Scalar.INT));
      return inMemory(tree, address, array.type().element(), Memory.LOAD, Memory.STORE);
    }
    VariableElement variable = (VariableElement) trace.javac.elementOf(tree);
    if (Syntax.isLocal(variable) || (trace.isComponent(variable) && isOnThis(tree))) {
      return new Place(() -> trace.read(variable), value -> trace.assign(variable, value));
    }
    return trace
        .earlyCell(variable)
        .filter(unused -> isOnThis(tree))
        .map(cell -> inMemory(
            tree,
            List.of(cell, Value.integer(0)),
            cell.type().element(),
            Memory.LOAD,
            Memory.STORE))
        .orElseGet(() -> field(tree, variable));
  }

  /** Whether a field is named on its own or after {@code this}. */
  static boolean isOnThis(ExpressionTree name) {
    return name instanceof IdentifierTree
        || (name instanceof MemberSelectTree select
            && select.getExpression() instanceof IdentifierTree
            && Syntax.isKeyword(select.getExpression(), "this"));
  }

  /** Declares a field of the object under construction, and gives it its first value. */
  void initialise(VariableTree declaration, VariableElement variable) {
    Field field = trace.tracer.fields.of(variable);
    Value value = trace.expressions.trace(declaration.getInitializer(), field.type());
    trace.builder.effect(
        new ObjectOp.Put(field), trace.receivers.innermost().orElseThrow().value(), value);
  }

  private Place field(ExpressionTree tree, VariableElement field) {
    TypeElement owner = Syntax.owner(field);
    List<Value> holder = trace
        .receivers
        .of(tree, field)
        .map(value -> trace.conversions.coerce(value, trace.types.erasure(owner.asType())))
        .stream()
        .toList();
    Type declared = trace.types.erasure(field.asType());
    boolean isConstant = Syntax.isStaticFinal(field);
    Place place;
    if (trace.javac.isInSight(owner) && !isConstant) {
      Field traced = trace.tracer.fields.of(field);
      Op read = trace.tracer.statics.note(new ObjectOp.Get(traced), field);
      place = inMemory(tree, holder, declared, read, new ObjectOp.Put(traced));
    } else {
      trace.tracer.classes.notice(owner);
      String description = "the field " + Syntax.describe(field);
      Op read = new Foreign(
          trace.tracer.bridges.getter(field, trace.owner),
          trace.tracer.conducts.ofRead(field),
          description);
      place = inMemory(
          tree,
          holder,
          declared,
          trace.tracer.statics.note(read, field),
          new Foreign(
              trace.tracer.bridges.setter(field, trace.owner), Conduct.UNKNOWN, description));
    }
    Optional<ClassInfo> exact =
        isConstant ? trace.tracer.classes.ofConstant(field) : Optional.empty();
    if (exact.isPresent()) {
      Op note = ObjectOp.Cast.note(new Filter.Exactly(exact.get()));
      return new Place(() -> trace.builder.apply(note, place.get()), place.writer());
    }
    if (field.getConstantValue() == null) {
      return place;
    }
    holder.forEach(object -> trace.builder.effect(ObjectOp.REQUIRE_NON_NULL, object));
    return new Place(() -> Value.constant(declared, field.getConstantValue()), place.writer());
  }

  /** A generic field or element is declared with a wider type than the expression has. */
  private Place inMemory(Tree tree, List<Value> address, Type declared, Op read, Op write) {
    Type type = trace.typeOf(tree);
    return new Place(
        () -> {
          trace.at(tree);
          return trace.conversions.coerce(trace.builder.value(read, declared, address), type);
        },
        value -> {
          Value converted = trace.conversions.coerce(value, type);
          Value stored = trace.conversions.coerce(converted, declared);
          trace.at(tree);
          trace.builder.node(write, Lists.concat(address, List.of(stored)), List.of());
          return converted;
        });
  }
}
