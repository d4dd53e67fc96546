package dev.fluxion.processor.specialise;

import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Replaces each call of a small function without loops by its body. */
public final class Inline extends Rewriter {
  private static final int LARGEST = 30;

  private final Map<Procedure.Id, Procedure> small;

  private Inline(Procedure procedure, Map<Procedure.Id, Procedure> small) {
    super(procedure);
    this.small = small;
  }

  public static Program run(Program program) {
    CallGraph calls = new CallGraph(program);
    Map<Procedure.Id, Procedure> small = new HashMap<>();
    List<Procedure> procedures = new ArrayList<>();
    for (Procedure procedure : calls.bottomUp()) {
      Procedure inlined = new Inline(procedure, small).rewrite(procedure);
      procedures.add(inlined);
      // Foreign code in a passive function is best left where it is sure to compile.
      boolean staysPut = inlined
          .body()
          .anyNode(node -> node.isLoop() || (inlined.passive() && !isSureToCompile(node)))
          || inlined.id().kind() == Procedure.Kind.GHOST
          || inlined.id().kind() == Procedure.Kind.REPLAY && inlined.passive();
      
      if (inlined.body().size() <= LARGEST && !staysPut && !calls.isRecursive(inlined.id())) {
        small.put(inlined.id(), inlined);
      }
    }
    return program.with(procedures);
  }

  private static boolean isSureToCompile(Node node) {
    return !(node.op() instanceof Foreign)
        && !(node.op() instanceof ObjectOp.New made && made.of().kind() != ClassInfo.Kind.VALUE)
        && !(node.op() instanceof ObjectOp.Test test && test.admits() instanceof Filter.Exactly)
        && !(node.op() instanceof Control.Call);
  }

  @Override
  protected void rewrite(Node node) {
    Procedure callee = node.op() instanceof Control.Call call ? small.get(call.callee()) : null;
    if (callee == null) {
      super.rewrite(node);
      return;
    }
    Cloner cloner = new Cloner(builder);
    cloner.replace(callee.parameters(), node.operands());
    Lists.forEachPair(node.results(), cloner.splice(callee.body()), this::supersede);
  }
}
