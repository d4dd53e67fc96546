package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/**
 * Turns {@code if (c) work else throw} into {@code if (!c) throw; work}, so that what the work makes
 * and reads is in plain view of the code after it.
 */
public final class FlattenGuards extends Rewriter {
  private FlattenGuards(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> procedure.body().anyNode(FlattenGuards::hidesWork)
        ? new FlattenGuards(procedure).rewrite(procedure)
        : procedure);
  }

  private static boolean hidesWork(Node node) {
    return node.is(Control.IF)
        && node.region(0).alwaysThrows() != node.region(1).alwaysThrows()
        && !node.results().isEmpty();
  }

  @Override
  protected void rewrite(Node node) {
    if (!hidesWork(node)) {
      super.rewrite(node);
      return;
    }
    boolean throwsIfTrue = node.region(0).alwaysThrows();
    Value fails = throwsIfTrue ? node.operand(0) : builder.not(node.operand(0));
    Region failure = rewrite(node.region(throwsIfTrue ? 0 : 1)).withYields(List.of());
    builder.append(node.withOperands(List.of(fails))
        .withRegions(List.of(failure, Region.EMPTY))
        .withResults(List.of()));
    Lists.forEachPair(node.results(), splice(node.region(throwsIfTrue ? 1 : 0)), this::supersede);
  }
}
