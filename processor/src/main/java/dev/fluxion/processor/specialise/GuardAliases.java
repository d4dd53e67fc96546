package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes generated code check that no array which it gets from a static field or a call is also an
 * exclusive argument, if either may be written. The analyses take the two to be different arrays.
 * The fields of objects are searched before the method starts; see {@code Footprint}.
 */
public final class GuardAliases extends Rewriter {
  private final List<Value> arguments;
  private final List<Node> statics;
  private final Heap heap;

  private GuardAliases(Procedure procedure, List<Value> arguments, List<Node> statics, Heap heap) {
    super(procedure);
    this.heap = heap;
    this.arguments = arguments;
    this.statics = statics;
  }

  public static Program run(Program program) {
    List<Value> arguments = Lists.filter(
        program.entry().parameters(),
        p -> program.exclusive().contains(p) && p.type().isDifferentiable());
    Heap heap = new Heap(program);
    BitSet written = new BitSet();
    Map<Op, Node> sources = new LinkedHashMap<>();
    program.forEachNode(node -> {
      node.op().written().forEach(i -> written.or(heap.pointsTo(node.operand(i))));
      if (isSource(node, heap)) {
        sources.putIfAbsent(node.op(), node);
      }
    });
    boolean matters = Stream.concat(
            arguments.stream(), sources.values().stream().map(Node::result))
        .anyMatch(array -> heap.reachable(array).intersects(written));
    if (arguments.isEmpty() || sources.isEmpty() || !matters) {
      return program;
    }
    List<Node> statics = Lists.filter(sources.values(), GuardAliases::isStaticField);
    return program.map(procedure -> {
      GuardAliases pass = new GuardAliases(procedure, arguments, statics, heap);
      return procedure.id().equals(program.entry().id())
          ? pass.entry(procedure)
          : pass.rewrite(procedure);
    });
  }

  private static boolean isSource(Node node, Heap heap) {
    return (node.op() instanceof Foreign
            || isStaticField(node)
            || node.op() instanceof ObjectOp.Cast)
        && !node.is(Conduct.Trait.ALLOCATES)
        && !node.results().isEmpty()
        && node.result().type().isArray()
        && node.result().type().isDifferentiable()
        && heap.pointsTo(node.result()).stream().allMatch(heap::isOutside);
  }

  private static boolean isStaticField(Node source) {
    return isConstant(source)
        || (source.op() instanceof ObjectOp.Get get && get.field().isStatic());
  }

  private static boolean isConstant(Node source) {
    return source.isRepeatable()
        && source.operands().isEmpty()
        && (source.op() instanceof Foreign || source.op() instanceof ObjectOp.Get);
  }

  /** Static fields are checked on entry, which also covers those that only passive methods read. */
  private Procedure entry(Procedure entry) {
    return entry.withBody(builder.region(() -> {
      arguments.forEach(array -> builder.effect(Routine.CLAIM, Value.text(array.name()), array));
      statics.forEach(node -> check(node, builder.value(node.op(), node.result().type())));
      return splice(entry.body());
    }));
  }

  @Override
  protected void rewrite(Node node) {
    super.rewrite(node);
    if (isSource(node, heap) && !isConstant(node)) {
      check(node, node.result());
    }
  }

  private void check(Node source, Value array) {
    String description = source.op() instanceof Foreign foreign
        ? foreign.description()
        : source.op() instanceof ObjectOp.Get get
            ? "the field " + get.field()
            : "the array at " + source.origin().line();
    builder.effect(Routine.UNCLAIMED, array, Value.text(description));
  }
}
