package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.stream.IntStream;

/** A view of a node that saves a record, or that restores one. */
public record TapeEnd(Node node) {
  public boolean saves() {
    return node.op() instanceof Op.Save;
  }

  public TapeRecord record() {
    return node.op() instanceof Op.Save save ? save.record() : ((Op.Restore) node.op()).record();
  }

  public List<Value> entries() {
    return saves() ? node.operands() : node.results();
  }

  /** The positions of the entries that a double holds exactly. */
  List<Integer> numbers() {
    return IntStream.range(0, entries().size())
        .filter(i -> entries().get(i).type() instanceof Scalar type
            && type != Scalar.LONG
            && type != Scalar.BOOLEAN)
        .boxed()
        .toList();
  }
}
