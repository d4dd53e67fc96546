package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.TapeRecord;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the loops whose numbers on the tape can lie in strips: those with a unit step that use each record at most
 * once in an iteration, and whose mirror image in the other sweep is such a loop too.
 */
final class StripLoops {
  /** More streams of memory than this do not pay. */
  private static final int MOST_STRIPS = 32;

  /** A strip for a branch takes room even in the iterations that skip it. */
  private static final int MOST_CONDITIONAL_STRIPS = 6;

  private final Program program;
  private final Map<Set<TapeRecord>, Integer> loopCounts = new HashMap<>();

  /** Where one such loop uses the tape. The ends come in the same order for both sweeps. */
  record Ends(List<TapeEnd> all) {
    /** What a loop has in common with its mirror image. */
    Set<TapeRecord> records() {
      return new HashSet<>(Lists.map(all, TapeEnd::record));
    }

    boolean areSaves() {
      return all.get(0).saves();
    }

    int strips() {
      return all.stream().mapToInt(end -> end.numbers().size()).sum();
    }
  }

  StripLoops(Program program) {
    this.program = program;
    program.forEachEmittedNode(node ->
        candidate(node).ifPresent(ends -> loopCounts.merge(ends.records(), 1, Integer::sum)));
  }

  /** Empty unless the node is such a loop. */
  Optional<Ends> endsOf(Node node) {
    return candidate(node).filter(ends -> Maps.get(loopCounts, ends.records()) == 2);
  }

  private Optional<Ends> candidate(Node node) {
    if (!(node.op() instanceof Control.For loop)
        || Math.abs(loop.step()) != 1
        || loop.team() != null
        || node.region(0).anyNode(this::mayUseTapeOften)) {
      return Optional.empty();
    }
    Region body = node.region(0);
    List<TapeEnd> all = Lists.map(Lists.filter(body.allNodes(), Node::isTape), TapeEnd::new);
    all.sort(Comparator.comparingInt(end -> end.record().serial()));
    Ends ends = new Ends(all);
    Ends conditional = new Ends(Lists.filter(all, end -> !body.nodes().contains(end.node())));
    // Both ends of a record must be in mirrored loops, and not both in this one.
    boolean fits = ends.records().size() == all.size()
        && ends.strips() > 0
        && ends.strips() <= MOST_STRIPS
        && conditional.strips() <= MOST_CONDITIONAL_STRIPS;
    return fits ? Optional.of(ends) : Optional.empty();
  }

  private boolean mayUseTapeOften(Node node) {
    return (node.isLoop() && node.anyNode(Node::isTape))
        || (node.op() instanceof Control.Call && !program.callee(node).passive());
  }
}
