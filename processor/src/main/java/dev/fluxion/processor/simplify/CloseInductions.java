package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Induction;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Value;
import java.util.Map;

/**
 * Computes a counter such as {@code next++} from its loop's index instead of carrying it, so that
 * the backward sweep can do the same. It assumes that {@link CountLoops} has run. Afterwards no counted
 * loop carries an {@link Induction}.
 */
public final class CloseInductions extends Rewriter {

  private CloseInductions(Procedure procedure) {
    super(procedure);
  }

  public static Program run(Program program) {
    return program.map(procedure -> new CloseInductions(procedure).rewrite(procedure));
  }

  @Override
  protected void rewrite(Node node) {
    Loop loop = new Loop(node);
    Map<Value, Induction> inductions =
        node.op() instanceof Control.For ? Induction.of(loop) : Map.of();
    if (inductions.isEmpty()) {
      super.rewrite(node);
      return;
    }
    Loop rest =
        new Loop(loop.keeping(i -> !inductions.containsKey(loop.carried().get(i))));
    Region body = builder.region(() -> {
      inductions.forEach((carried, induction) -> replace(carried, during(loop, induction)));
      return splice(rest.body());
    });
    builder.append(rest.withBody(body));
    Value trips = builder.trips(loop);
    inductions.forEach((carried, induction) ->
        supersede(node.results().get(loop.carried().indexOf(carried)), after(induction, trips)));
  }

  private Value during(Loop loop, Induction induction) {
    if (induction.ascending() && induction.step().equals(Value.integer(loop.step()))) {
      // In this form the JIT sees the index plus an invariant, and drops the range checks.
      return builder.add(builder.subtract(induction.initial(), loop.from()), loop.index());
    }
    Value distance = builder.subtract(loop.index(), loop.from());
    return after(induction, builder.apply(Primitive.DIVIDE, distance, Value.integer(loop.step())));
  }

  private Value after(Induction induction, Value iterations) {
    return new Induction(induction.initial(), resolve(induction.step()), induction.ascending())
        .after(builder, iterations);
  }
}
