package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the {@link Place} of each statement that may record, while a function is being written. */
final class Places {
  /** A longer record goes to one line, to keep the table of lines short. */
  private static final int MOST_LINES_OF_RECORD = 32;

  private final Map<Value, Node> definitions;
  private final Map<Node, Origin.Line> loops = new HashMap<>();
  private final IdentityHashMap<Statement, Place> places = new IdentityHashMap<>();

  Places(Procedure procedure) {
    definitions = procedure.body().definitions();
    procedure.body().forEachNode(node -> {
      if (node.isLoop() && !loops.containsKey(node)) {
        node.forEachNode(inner -> loops.put(inner, node.origin().line()));
      }
    });
  }

  /** Takes the statements that a node has become. A saved value goes to the line that computed it. */
  void note(Node node, List<Statement> statements) {
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      if (node.op() instanceof Op.Save) {
        Node source = statements.size() > MOST_LINES_OF_RECORD
            ? node
            : definitions.getOrDefault(node.operand(i), node);
        boolean together = Objects.equals(loops.get(source), loops.get(node));
        places.put(
            statement, new Place((together ? source : node).origin().line(), loops.get(node)));
      } else if (node.op() instanceof Steering.Cue
          && node.operand(0).type().equals(Steering.CHECKPOINTS)) {
        places.put(statement, new Place(node.origin().line(), null, true));
      } else if (statement.blocks().isEmpty()
          && statement.expressions().stream().anyMatch(Places::mayRecord)) {
        Origin.Line line = node.origin().line();
        // A block is reserved just ahead of its loop.
        places.put(
            statement,
            new Place(line, loops.getOrDefault(node, node.is(Routine.RESERVE) ? line : null)));
      }
    }
  }

  private static boolean mayRecord(Expression expression) {
    return expression instanceof Expression.Apply apply
        && (apply.op() instanceof Control.Invocation
            || apply.op() == Routine.RESERVE
            || apply.op() instanceof Steering
            || apply.operands().stream().anyMatch(Places::mayRecord));
  }

  /** By the identity of the statement. */
  Map<Statement, Place> all() {
    return places;
  }
}
