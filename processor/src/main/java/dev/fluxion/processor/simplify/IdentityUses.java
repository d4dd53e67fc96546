package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a program could tell an object from an equal copy of it. It is analysed on first use. */
final class IdentityUses {
  private final Program program;
  private @Nullable Heap heap;
  private final BitSet observed = new BitSet();

  IdentityUses(Program program) {
    this.program = program;
  }

  /**
   * Whether a value may get to such a place. Objects that the program makes must be among those that
   * it refers to: if one of these gets nowhere, then nothing that travels with it does.
   */
  boolean mayReach(Value value) {
    Heap known = heap == null ? analyse() : heap;
    return known.pointsTo(value).stream()
        .filter(location -> known.classOf(location).isPresent())
        .allMatch(observed::get);
  }

  private Heap analyse() {
    Heap known = new Heap(program);
    BitSet handedOut = (BitSet) known.shared().clone();
    Consumer<Value> handOut = value -> handedOut.or(known.pointsTo(value));
    program.entry().parameters().forEach(handOut);
    program.entry().body().yields().forEach(handOut);
    program.forEachNode(node -> {
      if (node.op() instanceof Foreign
          || node.is(Control.THROW)
          || (node.op() instanceof ObjectOp.New && node.hasEffect())) {
        node.operands().forEach(handOut);
      } else if (node.is(Control.LOCK)
          || (ObjectNodes.isComparison(node)
              && ObjectNodes.comparedWithNull(node).isEmpty())) {
        node.operands().forEach(operand -> observed.or(known.pointsTo(operand)));
      }
    });
    observed.or(known.reachable(handedOut));
    heap = known;
    return known;
  }
}
