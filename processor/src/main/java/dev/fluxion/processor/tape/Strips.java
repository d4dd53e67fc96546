package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reserves the tape once for a loop of known length, and gives each saved number a strip of it. The
 * loop then only indexes an array. A push may have to call out for more room, which keeps the JIT
 * from optimising the loops around it, and the SIMD kernels need an array anyway.
 */
public final class Strips extends Rewriter {
  /** More streams of memory than this do not pay. */
  private static final int MOST_STRIPS = 32;

  /** A strip for a branch takes room even in the iterations that skip it. */
  private static final int MOST_CONDITIONAL_STRIPS = 6;

  private final Program program;
  private final Map<Set<TapeRecord>, Integer> ends;

  /** The strips of each record, by the position of the entry, in the loop being rewritten. */
  private final Map<TapeRecord, Map<Integer, Value>> offsets = new HashMap<>();

  private final Deque<Block> blocks = new ArrayDeque<>();

  private record Block(Value array, Value index) {}

  private Strips(Procedure procedure, Program program, Map<Set<TapeRecord>, Integer> ends) {
    super(procedure);
    this.program = program;
    this.ends = ends;
  }

  public static Program run(Program program) {
    Map<Set<TapeRecord>, Integer> ends = ends(program);
    return program.map(procedure -> new Strips(procedure, program, ends).rewrite(procedure));
  }

  /** How many loops could hold each set of records in strips. Both sweeps must. */
  static Map<Set<TapeRecord>, Integer> ends(Program program) {
    Map<Set<TapeRecord>, Integer> ends = new HashMap<>();
    program.forEachEmittedNode(
        node -> ends.merge(recordsOf(tapeNodes(node, program)), 1, Integer::sum));
    return ends;
  }

  /** How many strips some nodes take. */
  static int width(List<Node> tapeNodes) {
    return (int) tapeNodes.stream().flatMap(Strips::numbers).count();
  }

  /**
   * The nodes through which a loop with a unit step uses the tape, if each runs at most once in an
   * iteration. They come in the same order for both sweeps.
   */
  static List<Node> tapeNodes(Node node, Program program) {
    if (!(node.op() instanceof Control.For loop)
        || Math.abs(loop.step()) != 1
        || loop.team() != null) {
      return List.of();
    }
    Region body = node.region(0);
    boolean unbounded = body.anyNode(inner -> (inner.isLoop() && inner.anyNode(Node::isTape))
        || (inner.op() instanceof Control.Call && !program.callee(inner).passive()));
    List<Node> nodes = new ArrayList<>();
    body.forEachNode(nodes::add);
    nodes.removeIf(inner -> unbounded || !inner.isTape());
    nodes.sort(Comparator.comparingInt(inner -> recordOf(inner).serial()));
    long conditional = nodes.stream()
        .filter(inner -> !body.nodes().contains(inner))
        .flatMap(Strips::numbers)
        .count();
    long all = nodes.stream().flatMap(Strips::numbers).count();
    // Both ends of a record must be in mirrored loops, and not both in this one.
    boolean paired = recordsOf(nodes).size() == nodes.size();
    return paired && all > 0 && all <= MOST_STRIPS && conditional <= MOST_CONDITIONAL_STRIPS
        ? nodes
        : List.of();
  }

  static Set<TapeRecord> recordsOf(List<Node> tapeNodes) {
    return new HashSet<>(Lists.map(tapeNodes, Strips::recordOf));
  }

  private static TapeRecord recordOf(Node node) {
    return node.op() instanceof Op.Save save ? save.record() : ((Op.Restore) node.op()).record();
  }

  private static List<Value> entries(Node tapeNode) {
    return tapeNode.op() instanceof Op.Save ? tapeNode.operands() : tapeNode.results();
  }

  /** The positions of the entries that a double holds exactly. */
  private static Stream<Integer> numbers(Node tapeNode) {
    List<Value> entries = entries(tapeNode);
    return IntStream.range(0, entries.size())
        .filter(i -> entries.get(i).type() instanceof Scalar type
            && type != Scalar.LONG
            && type != Scalar.BOOLEAN)
        .boxed();
  }

  @Override
  protected void rewrite(Node node) {
    List<Node> tapeNodes = tapeNodes(node, program);
    if (!tapeNodes.isEmpty() && Maps.get(ends, recordsOf(tapeNodes)) == 2) {
      blocks.push(reserve(new Loop(node), tapeNodes));
      super.rewrite(node);
      blocks.pop();
      offsets.clear();
    } else if (node.isTape() && offsets.containsKey(recordOf(node))) {
      transfer(node, Maps.get(offsets, recordOf(node)));
    } else {
      super.rewrite(node);
    }
  }

  private Block reserve(Loop loop, List<Node> tapeNodes) {
    int width = width(tapeNodes);
    Routine claim = tapeNodes.get(0).op() instanceof Op.Save ? Routine.RESERVE : Routine.RELEASE;
    Value count = loop.length(builder);
    Value start = builder.value(claim, Scalar.INT, count, Value.integer(width)).suggestHint("at");
    Value array = builder.value(Routine.STRIP, new ArrayType(Scalar.DOUBLE)).suggestName("saved");
    Value offset = builder.subtract(start, loop.lowest(builder));
    for (Node tapeNode : tapeNodes) {
      Map<Integer, Value> own = new TreeMap<>();
      for (int position : numbers(tapeNode).toList()) {
        String label = entries(tapeNode).get(position).label();
        own.put(position, offset.suggestName(label.isEmpty() ? "at" : label + "At"));
        offset = builder.add(offset, count);
      }
      offsets.put(recordOf(tapeNode), own);
    }
    return new Block(array, loop.index());
  }

  private void transfer(Node tapeNode, Map<Integer, Value> strips) {
    Block block = blocks.element();
    boolean saves = tapeNode.op() instanceof Op.Save;
    List<Value> others = Lists.at(entries(tapeNode), position -> !strips.containsKey(position));
    if (!others.isEmpty()) {
      builder.append(saves ? tapeNode.withOperands(others) : tapeNode.withResults(others));
    }
    strips.forEach((position, offset) -> {
      Value entry = entries(tapeNode).get(position);
      Value index = builder.add(offset, block.index());
      if (saves) {
        builder.effect(Memory.STORE, block.array(), index, builder.convert(entry, Scalar.DOUBLE));
      } else if (entry.type() == Scalar.DOUBLE) {
        builder.node(Memory.LOAD, List.of(block.array(), index), List.of(entry));
      } else {
        builder.node(
            Primitive.CONVERT, List.of(builder.load(block.array(), index)), List.of(entry));
      }
    });
  }
}
