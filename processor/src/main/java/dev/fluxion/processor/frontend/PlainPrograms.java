package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Template;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A lambda's body as passive code runs it: every call that can, goes to the user's own method. */
final class PlainPrograms extends Rewriter {
  private final Definitions definitions;
  private final Set<Procedure.Id> wanted;
  private final Deque<Procedure.Id> pending;

  private PlainPrograms(
      Procedure procedure,
      Definitions definitions,
      Set<Procedure.Id> wanted,
      Deque<Procedure.Id> pending) {
    super(procedure);
    this.definitions = definitions;
    this.wanted = wanted;
    this.pending = pending;
  }

  static Program of(Procedure.Id lambda, Definitions definitions) {
    Set<Procedure.Id> wanted = new HashSet<>(List.of(lambda));
    Deque<Procedure.Id> pending = new ArrayDeque<>(wanted);
    List<Procedure> procedures = new ArrayList<>();
    while (!pending.isEmpty()) {
      Procedure template = definitions.get(pending.remove());
      procedures.add(new PlainPrograms(template, definitions, wanted, pending).rewrite(template));
    }
    return new Program(procedures.get(0), procedures, Set.of());
  }

  @Override
  protected void rewrite(Node node) {
    Procedure.Id callee = node.op() instanceof Control.Dispatch dispatch
        ? dispatch.selector().fallback()
        : node.op() instanceof Control.Call call ? call.callee() : null;
    if (callee != null && !definitions.originalOf(callee).equals(Template.NONE)) {
      builder.append(node.withOp(
          new Foreign(definitions.originalOf(callee), Conduct.UNKNOWN, callee.method())));
      return;
    }
    if (callee != null && wanted.add(callee)) {
      pending.add(callee);
    }
    super.rewrite(node);
  }
}
