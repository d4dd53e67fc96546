package dev.fluxion.processor.rerun;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A program that is gaining functions and derivatives while some of its loops are replaced. */
final class Draft {
  final Program program;
  private final Set<Value> derivatives;
  private final List<Procedure> added = new ArrayList<>();
  private final IdentityHashMap<Region, Expansion> expansions = new IdentityHashMap<>();

  /** The nodes that take the place of a loop, and what they give for its results. */
  private record Expansion(Loop loop, Region region) {}

  /** Adds to {@code derivatives} the copies of those in it. */
  Draft(Program program, Set<Value> derivatives) {
    this.program = program;
    this.derivatives = derivatives;
  }

  boolean isDerivative(Value value) {
    return derivatives.contains(value);
  }

  boolean isTangent(Value value) {
    return isDerivative(value) && !value.type().isReference();
  }

  /** A new value that is a derivative if its model is one. */
  Value like(Value model) {
    return noted(model.fresh(), model);
  }

  /** Makes a value a derivative if its model is one. */
  Value noted(Value value, Value model) {
    if (isDerivative(model)) {
      derivatives.add(value);
    }
    return value;
  }

  void add(Procedure procedure) {
    added.add(procedure);
  }

  /** Makes a function of a region, and calls it for results like some models. */
  List<Value> call(Builder builder, Procedure.Id id, Region region, List<Value> models) {
    Origin origin = builder.origin();
    List<Value> captured = List.copyOf(region.captured());
    List<Value> parameters = Lists.map(captured, this::like);
    Rewriter substitution = new Rewriter(builder);
    substitution.replace(captured, parameters);
    add(new Procedure(id, parameters, substitution.rewrite(region), origin, Template.NONE, false));
    return builder
        .node(new Control.Call(id), captured, Lists.map(models, this::like))
        .results();
  }

  /** Has an action emit what takes the place of a loop, and give its results. */
  void expand(Loop loop, Function<Builder, List<Value>> action) {
    Builder builder = new Builder(loop.node().origin(), Role.DERIVED);
    expansions.put(loop.body(), new Expansion(loop, builder.region(() -> action.apply(builder))));
  }

  /** Takes the mark off a loop. */
  void unmark(Loop loop) {
    expand(loop, builder -> builder.append(loop.with(Rerun.NONE)).results());
  }

  Program finish() {
    return program.with(Lists.concat(
        Lists.map(program.procedures(), p -> p.passive() ? p : new Splicer(p).rewrite(p)), added));
  }

  /** Knows a loop by its body, as the node itself is rebuilt when its operands change. */
  private final class Splicer extends Rewriter {
    Splicer(Procedure procedure) {
      super(procedure);
    }

    @Override
    protected void rewrite(Node node) {
      Expansion expansion = node.isLoop() ? expansions.remove(new Loop(node).body()) : null;
      if (expansion == null) {
        super.rewrite(node);
      } else {
        replace(expansion.loop().node().results(), splice(expansion.region()));
      }
    }
  }
}
