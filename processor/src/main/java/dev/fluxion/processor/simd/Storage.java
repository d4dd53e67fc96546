package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Where the lanes of each varying value are: in an array, or nowhere, if it is cheap to compute again. */
final class Storage {
  /** How many nodes may be repeated for one value. */
  private static final int LONGEST_RECIPE = 8;

  private static final Map<Type, StripRoutine> POOLED = Map.of(
      Scalar.DOUBLE, StripRoutine.DOUBLES,
      Scalar.FLOAT, StripRoutine.FLOATS,
      Scalar.INT, StripRoutine.INTS,
      Scalar.LONG, StripRoutine.LONGS,
      Scalar.BOOLEAN, StripRoutine.BOOLEANS);

  private final Builder builder;
  private final Draft draft;
  private final Variance variance;
  private final Places places;
  private final Map<Value, Home> homes = new HashMap<>();
  private final Map<Value, Node> recipes = new HashMap<>();
  private Map<Type, Integer> slotsInUse = new HashMap<>();

  /** An array that holds a value for each position of a frame. */
  record Home(Frame frame, Value array) {}

  Storage(Builder builder, Draft draft, Variance variance, Places places) {
    this.builder = builder;
    this.draft = draft;
    this.variance = variance;
    this.places = places;
  }

  Home homeOf(Value value) {
    return Maps.get(homes, value);
  }

  void settle(Value value, Frame frame, Value array) {
    homes.put(value, new Home(frame, array));
  }

  /** Emits a new array for a value. */
  Value allocate(Value value, Frame frame) {
    Value array = arrayFor(value);
    define(array);
    settle(value, frame, array);
    return array;
  }

  static Value arrayFor(Value value) {
    return Value.named(
        new ArrayType(value.type()), value.label().isEmpty() ? "lanes" : value.label());
  }

  /** Emits the definition of an array of lanes. */
  void define(Value array) {
    Type element = array.type().element();
    StripRoutine pooled = POOLED.get(element);
    if (pooled != null) {
      Value slot = Value.integer(slotsInUse.merge(element, 1, Integer::sum) - 1);
      builder.node(pooled, List.of(draft.strip(), slot), List.of(array));
    } else if (element.equals(element.erasure())) {
      builder.node(Memory.NEW, List.of(Layout.WIDTH), List.of(array));
    } else {
      throw new Declined("it would need an array of " + element);
    }
  }

  /** Builds a region, after which the arrays that it took are free again. */
  Region scoped(Supplier<List<Value>> action) {
    Map<Type, Integer> outer = slotsInUse;
    slotsInUse = new HashMap<>(outer);
    Region region = builder.region(action);
    slotsInUse = outer;
    return region;
  }

  Optional<Node> recipeOf(Value value) {
    return Optional.ofNullable(recipes.get(value));
  }

  /** Keeps a node as a recipe, if it computes an index from the lane or only follows a reference. */
  boolean tryRecipe(Node node) {
    if (node.results().size() != 1 || !node.regions().isEmpty()) {
      return false;
    }
    boolean cheap = node.result().type().isReference()
        ? node.op() instanceof ObjectOp.Cast
            || ((node.isRead() || node.op() instanceof ObjectOp.Get) && places.isSteady(node))
        : node.result().type() == Scalar.INT
            && (node.is(Primitive.ADD)
                || node.is(Primitive.SUBTRACT)
                || node.is(Primitive.MULTIPLY))
            && leaves(node.operands()).stream()
                .allMatch(leaf -> !variance.varies(leaf) || leaf.equals(draft.lane()));
    if (!cheap || length(node) > LONGEST_RECIPE) {
      return false;
    }
    recipes.put(node.result(), node);
    return true;
  }

  private int length(Node recipe) {
    return 1
        + recipe.operands().stream()
            .mapToInt(operand -> recipeOf(operand).map(this::length).orElse(0))
            .sum();
  }

  /** What it takes to have some values. */
  Set<Value> leaves(Collection<Value> values) {
    Set<Value> leaves = new LinkedHashSet<>();
    for (Value value : values) {
      recipeOf(value)
          .ifPresentOrElse(node -> leaves.addAll(leaves(node.operands())), () -> leaves.add(value));
    }
    return leaves;
  }

  /** How much an index grows from one lane to the next, if that is a constant. */
  Optional<Integer> stride(Value index) {
    if (!variance.varies(index) || index.equals(draft.lane())) {
      return Optional.of(index.equals(draft.lane()) ? 1 : 0);
    }
    return recipeOf(index).flatMap(node -> {
      Value left = node.operand(0);
      Value right = node.operand(1);
      if (!node.is(Primitive.MULTIPLY)) {
        int sign = node.is(Primitive.ADD) ? 1 : -1;
        return stride(left).flatMap(a -> stride(right).map(b -> a + sign * b));
      }
      return right.isConstant()
          ? stride(left).map(a -> a * right.number().intValue())
          : Optional.empty();
    });
  }
}
