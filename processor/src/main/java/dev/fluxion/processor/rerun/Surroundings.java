package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Bits;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.analysis.WriteTimes;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What the rest of the program does to the memory that a checkpointed loop uses. */
final class Surroundings {
  private final LoopBody body;
  private final Heap heap;
  private final Timeline timeline;
  private final Node loop;
  private final Timeline.Span sweep;

  Surroundings(LoopBody body, Timeline timeline) {
    this.body = body;
    this.timeline = timeline;
    heap = body.heap;
    loop = body.loop.node();
    sweep = timeline.innermost(loop, outer -> new Loop(outer).is(Rerun.Stage.REWIND));
  }

  /** The locations that may be written after the loop has ended and before its backward sweep. */
  BitSet writtenLater() {
    boolean runsOnce = timeline.runsOnce(loop);
    return writtenFromNowOn(node -> !runsOnce || !isInside(node, loop::equals));
  }

  /**
   * The locations that must not be put back to an earlier state, as other threads or compiled code may be
   * using them.
   *
   * @param changing those that are written in the loop or after it
   */
  BitSet beyondControl(BitSet changing) {
    BitSet locations =
        writtenFromNowOn(node -> node.is(Control.LOCK) || node.is(Conduct.Trait.CLOBBERS));
    locations.or(body.lasting(Bits.filter(changing, heap::isObject)));
    if (!body.loop.isCounted()) {
      body.loop.test().forEachNode(node -> locations.or(Effects.writtenBy(node, heap)));
    }
    Predicate<Node> isTeam = node -> new Loop(node).team() != null;
    List<Region> shares = new ArrayList<>();
    body.program.forEachEmittedNode(node -> {
      if (isTeam.test(node)) {
        shares.addAll(node.regions());
      }
    });
    if (Reach.nodesUnder(shares, body.program).contains(loop)) {
      BitSet shared = (BitSet) changing.clone();
      body.program.forEachNode(node -> {
        if (isInside(node, isTeam)) {
          shared.andNot(heap.madeBy(node));
        }
      });
      locations.or(body.lasting(shared));
    }
    return locations;
  }

  private boolean isInside(Node node, Predicate<Node> around) {
    return !timeline.innermost(node, around).equals(timeline.root());
  }

  private BitSet writtenFromNowOn(Predicate<Node> writers) {
    WriteTimes times = new WriteTimes(
        body.program,
        node -> writers.test(node) ? Effects.writtenBy(node, heap) : new BitSet(0),
        timeline);
    return Bits.filter(
        body.lasting(Bits.of(IntStream.range(0, heap.size()))),
        location -> times.isWrittenAfter(loop, location, sweep));
  }
}
