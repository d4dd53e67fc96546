package dev.fluxion.processor.frontend;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.VariableElement;

/** Traces what can be assigned to: local variables, array elements and fields. */
final class Places {
  private final MethodTrace trace;

  Places(MethodTrace trace) {
    this.trace = trace;
  }

  /** A variable whose array, index or receiver has been evaluated. */
  interface Place {
    Value get();

    /** Converts a value to the variable's type, assigns it and gives it. */
    Value set(Value value);
  }

  Place of(ExpressionTree expression) {
    ExpressionTree tree = Syntax.withoutParentheses(expression);
    if (tree instanceof ArrayAccessTree access) {
      Value array = trace.expressions.trace(access.getExpression());
      return new ArrayElement(tree, array, trace.expressions.trace(access.getIndex(), Scalar.INT));
    }
    VariableElement variable = (VariableElement) trace.javac.elementOf(tree);
    if (Syntax.isLocal(variable)) {
      return new LocalVariable(variable);
    }
    return new Field(tree, variable, trace.calls.receiver(tree, variable));
  }

  private final class LocalVariable implements Place {
    private final VariableElement variable;

    LocalVariable(VariableElement variable) {
      this.variable = variable;
    }

    @Override
    public Value get() {
      return trace.read(variable);
    }

    @Override
    public Value set(Value value) {
      return trace.assign(variable, value);
    }
  }

  private final class ArrayElement implements Place {
    private final Tree tree;
    private final Value array;
    private final Value index;

    ArrayElement(Tree tree, Value array, Value index) {
      this.tree = tree;
      this.array = array;
      this.index = index;
    }

    @Override
    public Value get() {
      trace.at(tree);
      return trace.builder.load(array, index);
    }

    @Override
    public Value set(Value value) {
      Value converted = trace.conversions.coerce(value, array.type().element());
      trace.at(tree);
      trace.builder.effect(Memory.STORE, array, index, converted);
      return converted;
    }
  }

  private final class Field implements Place {
    private final ExpressionTree tree;
    private final VariableElement field;
    private final Type type;
    private final boolean direct;
    private final List<Value> receiver;

    Field(ExpressionTree tree, VariableElement field, Optional<Value> receiver) {
      this.tree = tree;
      this.field = field;
      type = trace.typeOf(tree);
      direct = trace.types.isAccessible(field);
      Type owner = trace.types.erasure(Syntax.owner(field).asType());
      this.receiver =
          receiver.map(value -> trace.conversions.coerce(value, owner)).stream().toList();
    }

    @Override
    public Value get() {
      if (field.getConstantValue() != null && receiver.isEmpty()) {
        return Value.constant(type, field.getConstantValue());
      }
      trace.at(tree);
      Conduct conduct = trace.tracer.conducts.ofRead(field);
      Template code = direct
          ? Template.of(Template.Form.PRIMARY, access())
          : Template.of(
              Template.Form.STATEMENT,
              trace.tracer.bridges.getter(field),
              Calls.argumentList(0, receiver.size()));
      boolean erased = !direct || !receiver.isEmpty();
      Type declared = erased ? trace.types.erasure(field.asType()) : type;
      Value value = trace.foreign(code, conduct, description(), declared, receiver);
      return trace.conversions.coerce(value, type);
    }

    @Override
    public Value set(Value value) {
      Value converted = trace.conversions.coerce(value, type);
      trace.at(tree);
      List<Value> operands = Lists.concat(receiver, List.of(converted));
      Template code = direct
          ? Template.of(
              Template.Form.STATEMENT,
              access(),
              " = ",
              new Template.Operand(receiver.size(), false))
          : Template.of(
              Template.Form.STATEMENT,
              trace.tracer.bridges.setter(field),
              Calls.argumentList(0, operands.size()));
      Conduct conduct = trace.tracer.conducts.ofWrite(field);
      trace.builder.node(new Foreign(code, conduct, description()), operands, List.of());
      return converted;
    }

    private List<Template.Part> access() {
      Object qualifier = receiver.isEmpty()
          ? trace.types.erasure(Syntax.owner(field).asType())
          : Conversions.TIGHT;
      return Template.parts(qualifier, "." + Syntax.name(field));
    }

    private String description() {
      return "the field " + Syntax.describe(field);
    }
  }
}
