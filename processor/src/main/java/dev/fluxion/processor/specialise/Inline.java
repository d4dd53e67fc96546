package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Replaces calls by the bodies of their callees: of small functions without loops, and of those that
 * stand between the making of an object and its use, so that the object can vanish.
 *
 * <p>The second kind must have no other call, so the program does not grow by them. It assumes that
 * {@link MarkPassive} has run, and leaves recursive functions and those with workers where they are.
 */
public final class Inline extends Rewriter {
  private static final int LARGEST = 30;
  /** In a closed formula, a call that stays would be the only reason to open a tape. */
  private static final int LARGEST_FORMULA = 400;

  private static final int LARGEST_WITH_OBJECTS = 1000;

  private final Map<Procedure.Id, Procedure> chosen;

  private Inline(Procedure procedure, Map<Procedure.Id, Procedure> chosen) {
    super(procedure);
    this.chosen = chosen;
  }

  public static Program run(Program program) {
    CallGraph calls = new CallGraph(program);
    Set<Value> made = madeObjects(program);
    Map<Procedure.Id, Procedure> chosen = new HashMap<>();
    List<Procedure> procedures = new ArrayList<>();
    int largest = isFormula(program) ? LARGEST_FORMULA : LARGEST;
    for (Procedure procedure : calls.bottomUp()) {
      Procedure inlined = new Inline(procedure, chosen).rewrite(procedure);
      procedures.add(inlined);
      int size = inlined.body().size();
      boolean small = size <= largest && !inlined.body().anyNode(Node::isLoop);
      boolean exposes = size <= LARGEST_WITH_OBJECTS
          && calls.sitesOf(procedure.id()).size() == 1
          && (procedure.id().kind().isSynthetic()
              || Lists.concat(procedure.parameters(), procedure.body().yields()).stream()
                  .anyMatch(made::contains));
      if ((small || exposes) && canMove(inlined) && !calls.isRecursive(inlined.id())) {
        chosen.put(inlined.id(), inlined);
      }
    }
    return program.with(procedures);
  }

  private static boolean isFormula(Program program) {
    return program.procedures().stream().mapToInt(p -> p.body().size()).sum() <= LARGEST_FORMULA
        && program.procedures().stream().noneMatch(p -> p.body().anyNode(Node::isLoop));
  }

  /** The values that may be objects which the program makes, and which no array has held on the way. */
  private static Set<Value> madeObjects(Program program) {
    List<Value> made = new ArrayList<>();
    Map<Value, List<Value>> copies = new HashMap<>();
    BiConsumer<Value, Value> copy = (from, to) -> {
      if (to.type() instanceof ObjectType) {
        Maps.add(copies, from, to);
      }
    };
    program.forEachCopy(copy);
    program.forEachNode(node -> {
      if (node.op() instanceof ObjectOp.New && !node.hasEffect()) {
        made.add(node.result());
      } else if (node.op() instanceof ObjectOp.Cast || node.op() instanceof ObjectOp.Get) {
        node.operands().forEach(operand -> copy.accept(operand, node.result()));
      }
    });
    return Reach.along(made, copies);
  }

  private static boolean canMove(Procedure procedure) {
    Procedure.Kind kind = procedure.id().kind();
    if (procedure.passive()) {
      return kind != Procedure.Kind.GHOST
          && kind != Procedure.Kind.REPLAY
          && kind != Procedure.Kind.TARGET
          && !procedure.body().anyNode(node -> !isSureToCompile(node));
    }
    // Workers are outlined later on, which those of a loop around the call must not get in the way
    // of.
    return kind != Procedure.Kind.GHOST
        && !procedure.body().anyNode(node -> node.isLoop() && new Loop(node).team() != null);
  }

  /** Whether a node of a passive function, which nothing has checked, can stand in generated code. */
  static boolean isSureToCompile(Node node) {
    return !(node.op() instanceof Foreign)
        && !(node.op() instanceof ObjectOp.New made && made.of().kind() != ClassInfo.Kind.VALUE)
        && !(node.op() instanceof ObjectOp.Test test && test.admits() instanceof Filter.Exactly)
        && !(node.op() instanceof Control.Call);
  }

  @Override
  protected void rewrite(Node node) {
    Procedure callee = node.op() instanceof Control.Call call ? chosen.get(call.callee()) : null;
    if (callee == null) {
      super.rewrite(node);
      return;
    }
    Cloner cloner = new Cloner(builder);
    cloner.replace(callee.parameters(), node.operands());
    Lists.forEachPair(node.results(), cloner.splice(callee.body()), this::supersede);
  }
}
