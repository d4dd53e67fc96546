package dev.fluxion.processor.launch;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Computes both arms of a short branch that compares numbers, and selects without a jump. */
public final class Unbranch extends Rewriter {
  private static final Library SELECT =
      new Library(ObjectType.tensor("Branchless"), "select", false);

  private static final Set<Op> CHEAP = Set.of(
      Primitive.ADD,
      Primitive.SUBTRACT,
      Primitive.MULTIPLY,
      Primitive.NEGATE,
      Primitive.CONVERT,
      Primitive.SELECT);

  private static final int MOST_NODES = 4;

  /** One for each condition that depends on numbers. The JIT jumps on a condition that has two uses. */
  private final Map<Value, Value> masks = new HashMap<>();

  private Unbranch(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> {
      Unbranch pass = new Unbranch(procedure);
      return pass.withoutIdleMasks(pass.rewrite(procedure));
    });
  }

  /** The usual removal of dead code is not for strips. */
  private Procedure withoutIdleMasks(Procedure procedure) {
    Set<Value> idle = new HashSet<>(masks.values());
    procedure.body().forEachUse(idle::remove);
    return new Rewriter(procedure) {
      @Override
      protected void rewrite(Node node) {
        if (node.results().stream().noneMatch(idle::contains)) {
          super.rewrite(node);
        }
      }
    }.rewrite(procedure);
  }

  @Override
  protected void rewrite(Node original) {
    Node node = withRewrittenRegions(original);
    if (node.op() instanceof Primitive
        && node.result().type() == Scalar.BOOLEAN
        && node.operands().stream().anyMatch(v -> v.type().isFloating() || masks.containsKey(v))) {
      builder.append(node);
      Value mask = builder.select(node.result(), Value.integer(-1), Value.integer(0));
      masks.put(node.result(), mask.suggestHint("mask"));
    } else if (node.is(Primitive.SELECT) && choosesNumbers(node)) {
      select(node, List.of(node.operand(1)), List.of(node.operand(2)));
    } else if (node.is(Control.IF) && choosesNumbers(node) && hasShortArms(node)) {
      node.regions().forEach(arm -> arm.nodes().forEach(builder::append));
      select(node, node.region(0).yields(), node.region(1).yields());
    } else {
      builder.append(node);
    }
  }

  private void select(Node choice, List<Value> ifTrue, List<Value> ifFalse) {
    Value mask = Maps.get(masks, choice.operand(0));
    for (int i = 0; i < ifTrue.size(); i++) {
      builder.node(
          SELECT,
          List.of(mask, ifTrue.get(i), ifFalse.get(i)),
          List.of(choice.results().get(i)));
    }
  }

  private boolean choosesNumbers(Node choice) {
    return masks.containsKey(choice.operand(0))
        && choice.results().stream().allMatch(result -> result.type().isFloating());
  }

  private static boolean hasShortArms(Node branch) {
    List<Node> nodes = Lists.concat(branch.region(0).nodes(), branch.region(1).nodes());
    return nodes.size() <= MOST_NODES
        && nodes.stream().allMatch(node -> CHEAP.contains(node.op()) || node.is(SELECT));
  }
}
