package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds where a number's bits only decide something, as in a test for equality within some ulps.
 * No other code can then make a number of them.
 */
final class LocalBits {
  private final Procedure procedure;
  private final Map<Value, List<Value>> successors = new HashMap<>();
  private final Set<Value> escaping = new HashSet<>();

  private LocalBits(Procedure procedure) {
    this.procedure = procedure;
    escaping.addAll(procedure.body().yields());
    procedure.body().forEachNode(this::note);
  }

  static Procedure in(Procedure procedure) {
    return procedure.body().anyNode(node -> node.is(Conduct.Trait.SPELLS_BITS))
        ? new LocalBits(procedure).confine()
        : procedure;
  }

  private void note(Node node) {
    if (node.op() instanceof Primitive || node.op() instanceof Library) {
      if (node.result().type() != Scalar.BOOLEAN) {
        node.operands().forEach(operand -> Maps.add(successors, operand, node.result()));
      }
    } else if (node.is(Control.IF)) {
      node.regions()
          .forEach(arm -> Lists.forEachPair(
              arm.yields(), node.results(), (from, to) -> Maps.add(successors, from, to)));
    } else {
      escaping.addAll(node.operands());
      node.regions().forEach(region -> escaping.addAll(region.yields()));
    }
  }

  private Procedure confine() {
    return new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        super.rewrite(
            node.op() instanceof Foreign call
                    && node.is(Conduct.Trait.SPELLS_BITS)
                    && staysLocal(node.result())
                ? node.withOp(new Foreign(
                    call.code(),
                    call.conduct().without(Conduct.Trait.EXPOSES_BITS),
                    call.description()))
                : node);
      }
    }.rewrite(procedure);
  }

  private boolean staysLocal(Value bits) {
    return Collections.disjoint(escaping, Reach.along(List.of(bits), successors));
  }
}
