package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * Reserves the tape once for an innermost loop of known length, and gives each saved double a strip
 * of it. The loop then indexes an array, which the JIT and the SIMD kernels can both work with.
 */
public final class Strips extends Rewriter {
  private static final Type DOUBLES = new ArrayType(Scalar.DOUBLE);

  /** More streams of memory than this do not pay. */
  private static final int MOST_STRIPS = 32;

  private final Set<TapeRecord> eligible;

  private Strips(Procedure procedure, Set<TapeRecord> eligible) {
    super(procedure);
    this.eligible = eligible;
  }

  public static Program run(Program program) {
    Set<TapeRecord> oneEnd = new HashSet<>();
    Set<TapeRecord> bothEnds = new HashSet<>();
    program.forEachEmittedNode(node -> onlyTapeNode(node, program)
        .map(Strips::recordOf)
        .filter(record -> !oneEnd.add(record))
        .ifPresent(bothEnds::add));
    return program.map(procedure -> new Strips(procedure, bothEnds).rewrite(procedure));
  }

  /** The one node through which a loop with a unit step uses the tape, if it has just one. */
  private static Optional<Node> onlyTapeNode(Node node, Program program) {
    if (!(node.op() instanceof Control.For loop)
        || Math.abs(loop.step()) != 1
        || loop.team() != null) {
      return Optional.empty();
    }
    List<Node> users = new ArrayList<>();
    node.forEachNode(inner -> {
      if (isTapeNode(inner)
          || (inner.op() instanceof Control.Call && !program.callee(inner).passive())) {
        users.add(inner);
      }
    });
    return users.size() == 1
            && isTapeNode(users.get(0))
            && node.region(0).nodes().contains(users.get(0))
        ? Optional.of(users.get(0))
        : Optional.empty();
  }

  private static boolean isTapeNode(Node node) {
    return node.op() instanceof Op.Save || node.op() instanceof Op.Restore;
  }

  private static TapeRecord recordOf(Node node) {
    return node.op() instanceof Op.Save save ? save.record() : ((Op.Restore) node.op()).record();
  }

  @Override
  protected void rewrite(Node original) {
    Node node = withRewrittenRegions(original);
    Optional<Node> entry = node.op() instanceof Control.For
        ? node.region(0).nodes().stream()
            .filter(n -> isTapeNode(n) && eligible.contains(recordOf(n)))
            .findFirst()
        : Optional.empty();
    builder.append(entry.map(tapeNode -> stripped(new Loop(node), tapeNode)).orElse(node));
  }

  private Node stripped(Loop loop, Node tapeNode) {
    boolean saves = tapeNode.op() instanceof Op.Save;
    List<Value> entries = saves ? tapeNode.operands() : tapeNode.results();
    List<Value> doubles = Lists.filter(entries, value -> value.type() == Scalar.DOUBLE);
    List<Value> others = Lists.filter(entries, value -> value.type() != Scalar.DOUBLE);
    if (doubles.isEmpty() || doubles.size() > MOST_STRIPS) {
      return loop.node();
    }
    Value lowest = loop.lowest(builder);
    Value count = loop.length(builder).suggestName("count");
    Value at = builder.value(
        saves ? Routine.RESERVE : Routine.RELEASE,
        Scalar.INT,
        count,
        Value.integer(doubles.size()));
    Value strip = builder.value(Routine.STRIP, DOUBLES).suggestName("saved");
    List<Value> offsets = new ArrayList<>(List.of(builder.subtract(at, lowest)));
    while (offsets.size() < doubles.size()) {
      offsets.add(builder.add(offsets.get(offsets.size() - 1), count));
    }
    Lists.forEachPair(
        offsets,
        doubles,
        (offset, value) -> offset.suggestName(value.label().isEmpty() ? "at" : value.label() + "At"));

    BiConsumer<Value, Value> transfer = (offset, value) -> {
      Value index = builder.add(offset, loop.index());
      if (saves) {
        builder.effect(Memory.STORE, strip, index, value);
      } else {
        builder.node(Memory.LOAD, List.of(strip, index), List.of(value));
      }
    };
    List<Node> nodes = new ArrayList<>(loop.body().nodes());
    int position = nodes.indexOf(tapeNode);
    nodes.remove(position);
    if (!others.isEmpty()) {
      nodes.add(position, saves ? tapeNode.withOperands(others) : tapeNode.withResults(others));
    }
    Lists.forEachPair(
        offsets,
        doubles,
        (offset, value) -> {
          // A value is stored as soon as it is known, and loaded as late as can be.
          Predicate<Node> neighbour = node -> (saves ? node.results() : node.inputs()).contains(value);
          int found = nodes.stream().filter(neighbour).findFirst().map(nodes::indexOf).orElse(-1);
          builder.at(nodes.isEmpty() ? tapeNode.origin() : nodes.get(Math.max(0, found)).origin());
          nodes.addAll(saves ? found + 1 : Math.max(0, found), builder.collect(() -> transfer.accept(offset, value)));
        });
    return loop.withBody(new Region(nodes, loop.body().yields()));
  }
}
