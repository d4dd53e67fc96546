package dev.fluxion.processor.graph;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks that a graph is well formed: values are defined once, used in scope, and typed alike. */
public final class Verifier {
  private final Set<Value> defined = new HashSet<>();
  private final Set<Value> inScope = new HashSet<>();

  private Verifier() {}

  /** Throws {@link IllegalStateException} at the first fault. */
  public static void verify(Program program) {
    Verifier verifier = new Verifier();
    for (Procedure procedure : program.procedures()) {
      verifier.define(procedure.parameters(), procedure.id());
      verifier.region(procedure.body(), procedure.id());
      procedure.parameters().forEach(verifier.inScope::remove);
    }
    program.forEachCopy((from, to) ->
        require(from.type().equals(to.type()), "changes type on its way to " + to, from));
  }

  private void region(Region region, Object owner) {
    for (Node node : region.nodes()) {
      use(node.operands(), node);
      checkTypes(node);
      define(node.parameters(), node);
      node.regions().forEach(nested -> region(nested, node));
      node.parameters().forEach(inScope::remove);
      define(node.results(), node);
    }
    use(region.yields(), owner);
    region.nodes().forEach(node -> node.results().forEach(inScope::remove));
  }

  private void define(List<Value> values, Object place) {
    for (Value value : values) {
      require(!value.isConstant() && defined.add(value), "defines a value again", place);
      inScope.add(value);
    }
  }

  private void use(List<Value> values, Object place) {
    for (Value value : values) {
      require(value.isConstant() || inScope.contains(value), "uses a value out of scope", place);
    }
  }

  private static void checkTypes(Node node) {
    List<Type> types = Lists.map(node.operands(), Value::type);
    boolean wellTyped = true;
    if (node.op() instanceof Primitive primitive) {
      wellTyped = isWellTyped(primitive, types, node.result().type());
    } else if (node.op() instanceof Memory access && access.isElementAccess()) {
      Type element = access == Memory.LOAD ? node.result().type() : types.get(2);
      wellTyped = types.get(0).element().equals(element) && types.get(1) == Scalar.INT;
    } else if (node.op() instanceof ObjectOp.Access access) {
      Field field = access.field();
      List<Type> used = Lists.concat(types, Lists.map(node.results(), Value::type));
      wellTyped = used.equals(
          Lists.concat(Stream.ofNullable(field.holder()).toList(), List.of(field.type())));
    } else if (node.is(Control.IF)) {
      wellTyped = types.equals(List.of(Scalar.BOOLEAN)) && node.regions().size() == 2;
    } else if (node.op() instanceof Control.For) {
      wellTyped = types.get(0) == Scalar.INT && types.get(1) == Scalar.INT;
    } else if (node.op() instanceof Control.While) {
      wellTyped = Lists.map(node.region(0).yields(), Value::type).equals(List.of(Scalar.BOOLEAN));
    }
    require(wellTyped, "is ill typed", node);
  }

  private static boolean isWellTyped(Primitive primitive, List<Type> operands, Type result) {
    return switch (primitive) {
      case CONVERT -> operands.get(0) instanceof Scalar && result instanceof Scalar;
      case SELECT -> operands.equals(List.of(Scalar.BOOLEAN, result, result));
      case SHIFT_LEFT, SHIFT_RIGHT, UNSIGNED_SHIFT_RIGHT -> operands.get(0) == result;
      default ->
        primitive.isComparison()
            ? result == Scalar.BOOLEAN
                && (!(operands.get(0) instanceof Scalar) || operands.get(0) == operands.get(1))
            : operands.stream().allMatch(result::equals);
    };
  }

  private static void require(boolean holds, String fault, Object place) {
    if (!holds) {
      throw new IllegalStateException(place + " " + fault);
    }
  }
}
