package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Replaces a passive virtual call on a lambda or an object that its caller makes by the body that it
 * runs. Such a call would otherwise be all that keeps the object in being.
 */
public final class Devirtualise extends Rewriter {
  private static final int LARGEST = 200;

  private final Program program;
  private final CallGraph calls;

  /** The class of each value that is sure to be an object of this function's making. */
  private final Map<Value, ClassInfo> classes = new HashMap<>();

  private Devirtualise(Procedure procedure, Program program, CallGraph calls) {
    super(procedure);
    this.program = program;
    this.calls = calls;
  }

  public static Program run(Program program) {
    CallGraph calls = new CallGraph(program);
    return program.map(procedure -> {
      if (!procedure.body().anyNode(node -> node.op() instanceof ObjectOp.New)) {
        return procedure;
      }
      Procedure rewritten = new Devirtualise(procedure, program, calls).rewrite(procedure);
      return calleesOf(rewritten).equals(calleesOf(procedure)) ? procedure : rewritten;
    });
  }

  private static List<Procedure.Id> calleesOf(Procedure procedure) {
    return procedure.body().allNodes().stream()
        .flatMap(node ->
            node.op() instanceof Control.Call call ? Stream.of(call.callee()) : Stream.empty())
        .toList();
  }

  @Override
  protected void rewrite(Node node) {
    if (isPassiveDispatch(node)) {
      Region body = builder.region(() -> new Expansion().of(node));
      if (body.size() <= LARGEST && !body.anyNode(inner -> !canBeEmitted(inner))) {
        body.nodes().forEach(builder::append);
        Lists.forEachPair(node.results(), body.yields(), this::supersede);
        return;
      }
    }
    super.rewrite(node);
    note(node);
  }

  private boolean isPassiveDispatch(Node node) {
    return node.op() instanceof Control.Call call
        && call.callee().kind() == Procedure.Kind.GLUE
        && program.callee(node).passive()
        && isOnlyCall(node)
        && !node.operands().isEmpty()
        && classes.containsKey(node.operand(0));
  }

  private boolean isOnlyCall(Node call) {
    return calls.sitesOf(program.callee(call).id()).size() == 1;
  }

  private boolean canBeEmitted(Node node) {
    return node.op() instanceof Control.Call
        ? program.callee(node).hasOriginal()
            && program.callee(node).original().parts().stream()
                .noneMatch(Template.Obstacle.class::isInstance)
        : Inline.isSureToCompile(node);
  }

  private void note(Node node) {
    if (node.op() instanceof ObjectOp.New made) {
      classes.put(node.result(), made.of());
    } else if (node.op() instanceof ObjectOp.Cast && classes.containsKey(node.operand(0))) {
      classes.put(node.result(), Maps.get(classes, node.operand(0)));
    }
  }

  /** Copies a callee with its class tests decided, and with the functions in line that have no original. */
  private final class Expansion extends Cloner {
    Expansion() {
      super(Devirtualise.this.builder);
    }

    List<Value> of(Node call) {
      replace(program.callee(call).parameters(), call.operands());
      return splice(program.callee(call).body());
    }

    @Override
    protected void rewrite(Node node) {
      if (node.op() instanceof ObjectOp.Test test && classes.containsKey(node.operand(0))) {
        replace(
            node.result(),
            Value.constant(
                Scalar.BOOLEAN, test.admits().admits(Maps.get(classes, node.operand(0)))));
      } else if (node.is(Control.IF) && node.operand(0).isConstant()) {
        replace(node.results(), splice(node.region(node.operand(0).equals(Value.TRUE) ? 0 : 1)));
      } else if (node.op() instanceof Control.Call call
          && (call.callee().kind() == Procedure.Kind.GLUE
              || call.callee().kind() == Procedure.Kind.LAMBDA)
          && !program.callee(node).hasOriginal()
          && isOnlyCall(node)) {
        replace(node.results(), of(node));
      } else {
        super.rewrite(node);
        note(node.withResults(resolve(node.results())));
      }
    }
  }
}
