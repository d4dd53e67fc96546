package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gives memory its layout for lanes. An element of a {@linkplain LocalArrays local array} or of a
 * matrix's {@linkplain Rows row} becomes {@code column[lane]}, and what is overwritten in place is kept.
 */
final class Layout {
  /** The length of an array of lanes, as in the runtime's {@code Strip}. */
  static final Value WIDTH = Value.integer(64);

  private static final Type DOUBLES = new ArrayType(Scalar.DOUBLE);

  private final Variance variance;
  private final Places places;
  private final Rows rows;
  private final Map<Value, Value> wide = new HashMap<>();
  private final Map<Value, Value> narrow = new HashMap<>();

  Layout(Variance variance, Places places, Set<Value> local, Rows rows) {
    this.variance = variance;
    this.places = places;
    this.rows = rows;
    for (Value array : local) {
      Value all = Value.named(new ArrayType(array.type()), array.name()).suggestHint(array.label());
      wide.put(array, all);
      narrow.put(all, array);
      places.addConstant(all);
    }
  }

  /** Whether the runtime can put back what a node overwrites. */
  static boolean canBeUndone(Node write) {
    return write.op() instanceof Memory op
        && op.isElementAccess()
        && write.operand(0).type().equals(DOUBLES);
  }

  /** What has taken the place of the local arrays. */
  Set<Value> wideArrays() {
    return narrow.keySet();
  }

  Draft run(Draft draft) {
    Pass pass = new Pass(draft);
    wide.forEach(pass::replace);
    return draft.withBody(pass.rewrite(draft.body()));
  }

  private final class Pass extends Rewriter {
    private final Draft draft;
    private boolean laneByLane;

    Pass(Draft draft) {
      super(draft.builder());
      this.draft = draft;
    }

    @Override
    protected void rewrite(Node old) {
      Node node = old.withParameters(resolve(old.parameters())).withResults(resolve(old.results()));
      if (node.is(Memory.NEW) && narrow.containsKey(node.result())) {
        builder.append(
            node.result().type().element().equals(DOUBLES)
                ? node.withOp(StripRoutine.ZEROS)
                : node.withOperands(Lists.concat(node.operands(), List.of(WIDTH))));
      } else if (node.op() instanceof Memory op && op.isElementAccess()) {
        access(node);
      } else {
        boolean outer = laneByLane;
        laneByLane |= variance.runsLaneByLane(node);
        super.rewrite(node);
        laneByLane = outer;
      }
    }

    private void access(Node node) {
      Value array = node.operand(0);
      Value index = node.operand(1);
      Optional<Value> columns = rows.columnsOf(array);
      if (narrow.containsKey(array) && array.type().rank() == 2) {
        // The row is looked up even where the user's read is not used, since it may throw.
        Value column = builder.as(node.role(), () -> builder.load(array, index));
        places.addPart(column, Maps.get(narrow, array));
        byLane(node, column);
      } else if (columns.isPresent()
          && !laneByLane
          && !variance.varies(index)
          && !index.isConstant()) {
        Value column = builder.value(StripRoutine.COLUMN, DOUBLES, columns.get(), index);
        places.addConstant(column.suggestHint(node.result().label()));
        byLane(node, column);
      } else {
        if (node.op().writes() && places.writesInPlace(node)) {
          builder.effect(StripRoutine.KEEP, draft.strip(), array, index, Value.integer(1));
        }
        builder.append(node);
      }
    }

    private void byLane(Node access, Value column) {
      Node node = access.withOperands(
          Lists.concat(List.of(column, draft.lane()), Lists.from(access.operands(), 2)));
      builder.append(node.role() == Role.PRIMAL ? node.withRole(Role.DERIVED) : node);
    }
  }
}
