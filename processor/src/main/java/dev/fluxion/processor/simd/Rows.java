package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the rows {@code matrix[i]} of a constant matrix that the loop's index selects. A strip starts only
 * if they are of one length, so that loops over them are the same in all lanes, and reads them by column.
 */
final class Rows {
  private static final ObjectType COLUMNS = ObjectType.runtime("Columns");
  private static final Type MATRIX = new ArrayType(new ArrayType(Scalar.DOUBLE));

  private final Places places;
  private final Map<Value, List<Value>> sources = new HashMap<>();
  private final Set<Value> checked = new HashSet<>();
  private final Map<Value, Value> columnsByRow = new HashMap<>();
  private boolean measured;

  Rows(Program program, Places places) {
    this.places = places;
    program.forEachCopy((from, to) -> Maps.add(sources, to, from));
  }

  boolean areMeasured() {
    return measured;
  }

  /** The runtime's {@code Columns} that hold a row. */
  Optional<Value> columnsOf(Value row) {
    return Optional.ofNullable(columnsByRow.get(row));
  }

  /** Checks the rows before anything else happens, and takes their length from there. */
  Draft open(Draft draft) {
    Map<Value, Node> definitions = draft.body().definitions();
    Set<Node> loads = new LinkedHashSet<>();
    draft.body().forEachNode(node -> {
      Node load =
          node.is(Memory.LOAD) || node.is(Memory.LENGTH) ? definitions.get(node.operand(0)) : null;
      if (load != null && selectsRow(load, draft)) {
        loads.add(load);
      }
    });
    Builder builder = draft.builder();
    return draft.withBody(builder.region(() -> {
      Map<Value, Value> byMatrix = new HashMap<>();
      for (Node load : loads) {
        Value matrix = load.operand(0);
        if (!byMatrix.containsKey(matrix)) {
          Value slot = Value.integer(byMatrix.size());
          Value columns = builder.value(StripRoutine.COLUMNS, COLUMNS, draft.strip(), slot, matrix);
          byMatrix.put(matrix, columns.suggestName(matrix.name() + "Columns"));
          checked.add(origin(matrix));
        }
        columnsByRow.put(load.result(), Maps.get(byMatrix, matrix));
      }
      return new Lengths(builder).splice(draft.body());
    }));
  }

  /** A backward sweep cannot stop, so it relies on what the forward one has checked. */
  private boolean selectsRow(Node load, Draft draft) {
    return load.is(Memory.LOAD)
        && load.operand(0).type().equals(MATRIX)
        && load.operand(1).equals(draft.index())
        && draft.standIn().inputs().contains(load.operand(0))
        && places.isConstant(load.operand(0))
        && (!draft.standIn().backward() || checked.contains(origin(load.operand(0))));
  }

  /** The value that another is surely a copy of. */
  private Value origin(Value value) {
    List<Value> from = sources.getOrDefault(value, List.of());
    return from.size() == 1 ? origin(from.get(0)) : value;
  }

  private final class Lengths extends Rewriter {
    Lengths(Builder builder) {
      super(builder);
    }

    @Override
    protected void rewrite(Node node) {
      if (node.is(Memory.LENGTH) && columnsByRow.containsKey(node.operand(0))) {
        Value columns = Maps.get(columnsByRow, node.operand(0));
        builder.node(StripRoutine.ROW_LENGTH, List.of(columns), node.results());
        measured = true;
      } else if (node.is(Memory.LOAD) && columnsByRow.containsKey(node.result())) {
        // It can no longer throw.
        builder.append(node.withRole(Role.DERIVED));
      } else {
        super.rewrite(node);
      }
    }
  }
}
