package dev.fluxion.processor.linearise;

import dev.fluxion.processor.analysis.Activity;
import dev.fluxion.processor.analysis.Twins;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.ShadowClass;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/**
 * The derivative rule for each operation on objects. As with arrays, what moves numbers is linear, and
 * what moves references is done again to the shadows.
 */
final class ObjectRules {
  private final Builder builder;
  private final Derivatives derivatives;
  private final Activity activity;

  ObjectRules(Builder builder, Derivatives derivatives, Activity activity) {
    this.builder = builder;
    this.derivatives = derivatives;
    this.activity = activity;
  }

  /** Emits a node and its derivative. */
  void linearise(ObjectOp op, Node node) {
    builder.append(node);
    if (node.results().isEmpty()
        ? !activity.writesDerivatives(node)
        : !activity.isActive(node.result())) {
      return;
    }
    if (op instanceof ObjectOp.New made) {
      create(made, node);
    } else if (op instanceof ObjectOp.Get get) {
      read(get.field(), node);
    } else if (op instanceof ObjectOp.Put put) {
      store(new ObjectOp.Put(put.field().shadow()), holder(put.field(), node), node.lastOperand());
    } else {
      cast(node.operand(0), node.result());
    }
  }

  private void create(ObjectOp.New made, Node node) {
    ShadowClass type = made.of().shadowClass();
    Value shadow = derivatives
        .derived(type.creation(), type.type())
        .suggestName(Names.derivative(node.result().label()));
    for (int i = 0; i < made.fields().size(); i++) {
      Value operand = node.operand(i);
      if (derivatives.has(operand)) {
        // The adjoint of an addition only reads, where that of a store also writes.
        Field field = made.fields().get(i).shadow();
        store(
            operand.type().isFloating() ? new ObjectOp.Accumulate(field) : new ObjectOp.Put(field),
            shadow,
            operand);
        if (Twins.isTwin(made, made.fields().get(i)) && activity.isRegistered(operand)) {
          builder.effect(
              Routine.REGISTER,
              builder.get(made.fields().get(i), node.results()),
              derivatives.of(operand));
        }
      }
    }
    derivatives.define(node.result(), derivatives.widen(shadow, ObjectType.OBJECT));
  }

  private void store(ObjectOp.Access op, Value shadow, Value primal) {
    if (primal.type().isReference()) {
      builder.effect(op, shadow, derivatives.ifAny(primal));
    } else {
      derivatives.linearEffect(op, List.of(shadow, derivatives.ifAny(primal)));
    }
  }

  private void read(Field field, Node node) {
    Value result = node.result();
    if (result.type().isFloating()) {
      derivatives.define(
          result,
          derivatives.linear(new ObjectOp.Get(field.shadow()), result.type(), holder(field, node)));
    } else if (activity.findsShadowInHolder(node)) {
      Value slot = derivatives.derived(
          new ObjectOp.Get(field.shadow()), field.shadow().type(), holder(field, node));
      derivatives.define(result, result.type().isArray() ? derivatives.find(result, slot) : slot);
    } else {
      derivatives.findByIdentity(result);
    }
  }

  /** The shadow that has a field's derivative. A class's static fields go by the identity of its name. */
  private Value holder(Field field, Node access) {
    Value object = field.isStatic() ? Value.text(field.owner()) : access.operand(0);
    ShadowClass type = field.shadowClass();
    return derivatives
        .resolved(object)
        .orElseGet(() -> derivatives
            .derived(new ObjectOp.Resolve(type), type.type(), object, derivatives.ifAny(object))
            .suggestHint(Names.derivative(field.isStatic() ? "statics" : object.label())));
  }

  private void cast(Value from, Value to) {
    Type type = to.type().derivative();
    Value shadow = derivatives.ifAny(from);
    boolean narrows = to.type().isArray() && (shadow.isNull() || !shadow.type().equals(type));
    derivatives.define(
        to, narrows ? derivatives.find(to, shadow) : derivatives.widen(shadow, type));
  }
}
