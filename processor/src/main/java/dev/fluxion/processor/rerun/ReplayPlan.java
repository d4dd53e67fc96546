package dev.fluxion.processor.rerun;

import dev.fluxion.processor.analysis.Bits;
import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Timeline;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How the iterations of a checkpointed loop are run again: what is repeated, what is read from a log, and
 * what state a snapshot holds.
 *
 * <p>A step that cannot be repeated, such as a random draw, runs <i>once</i>, and a replay takes its results
 * from the log. The memory that such a step writes or makes is <i>frozen</i>: no replay touches it, so every
 * other step that uses it runs once too. All other memory is rewound in place.
 *
 * <p>A replay makes new shadows. Those that pass from one iteration to the next hand their adjoints over to
 * their counterparts. Any other that outlives its iteration is frozen, so that there is only one of it.
 */
final class ReplayPlan {
  final LoopBody body;
  final Demand demand;

  /** The way to the memory that iterations change. */
  final Routes changing;

  /** The way to the memory that iterations read, and later code changes. */
  final Routes background;

  /** The static fields that are rewound. */
  final Set<Field> statics = new LinkedHashSet<>();

  private final Linearised linear;
  private final Heap heap;
  private final Iterators iterators;
  private final BitSet writtenLater;
  private final BitSet written;

  /** Both of those. */
  private final BitSet unsteady;

  private final BitSet frozen;
  private final BitSet madeShadows = new BitSet();
  private final BitSet passedOn = new BitSet();

  /** The references that the walk for a hand-over comes across, which must be in step even if nothing reads them. */
  private final BitSet walked = new BitSet();

  private final Set<Node> once = new HashSet<>();

  ReplayPlan(Linearised linear, Loop loop, Heap heap, Timeline timeline) {
    this.linear = linear;
    this.heap = heap;
    body = new LoopBody(linear.program(), heap, loop, node -> !linear.isLinear(node));
    iterators = new Iterators(body);
    Surroundings surroundings = new Surroundings(body, timeline);
    writtenLater = surroundings.writtenLater();
    written = body.parts().stream().map(this::writtenBy).reduce(new BitSet(), Bits::union);
    unsteady = Bits.union(written, writtenLater);
    frozen = surroundings.beyondControl(unsteady);
    body.parts().stream()
        .filter(node -> node.results().stream().anyMatch(linear::isShadow))
        .forEach(node -> madeShadows.or(heap.madeBy(node)));
    Demand needed;
    Routes state;
    Routes backdrop;
    int decided;
    do {
      decided = progress();
      findOnce();
      needed = new Demand(body, iterators, wanted(), once::contains, this::writtenBy);
      state = routesToState(needed);
      backdrop = routesTo(needed, laterReads(needed, false), List.of());
      freezeAround(needed, state, backdrop);
    } while (progress() > decided);
    demand = needed;
    changing = state;
    background = backdrop;
    Lists.filter(
            demand.parts(),
            node ->
                node.op() instanceof ObjectOp.Access && heap.accessedBy(node).intersects(unsteady))
        .forEach(node -> Effects.staticOf(node).ifPresent(statics::add));
  }

  /** Whether a replay takes a step's results from the log. */
  boolean isLogged(Node step) {
    return once.contains(step) && demand.has(step);
  }

  Set<Origin.Line> loggedLines() {
    return new LinkedHashSet<>(Lists.map(
        Lists.filter(body.steps.keySet(), this::isLogged), step -> step.origin().line()));
  }

  /** Whether the log is used inside a node that passes the test. */
  boolean logsUnder(Predicate<Node> test) {
    return once.stream().anyMatch(step -> demand.has(step) && body.isUnder(step, test));
  }

  /** Whether shadows have adjoints to hand over. */
  boolean handsOver() {
    return !Bits.filter(passedOn, location -> !frozen.get(location)).isEmpty();
  }

  /** Each round that changes anything adds to this. */
  private int progress() {
    return once.size() + frozen.cardinality() + passedOn.cardinality() + walked.cardinality();
  }

  private BitSet writtenBy(Node node) {
    return Effects.writtenBy(node, heap);
  }

  private void findOnce() {
    int known;
    do {
      known = once.size();
      body.steps.forEach((step, parts) -> {
        if (!once.contains(step) && parts.stream().anyMatch(this::runsOnce)) {
          once.add(step);
          frozen.or(body.over(step, part -> Bits.union(writtenBy(part), madeBy(part))));
        }
      });
    } while (once.size() > known);
  }

  private BitSet madeBy(Node node) {
    return node.isRepeatable() ? new BitSet(0) : heap.madeBy(node);
  }

  private boolean runsOnce(Node node) {
    if (node.role() == Role.LINEAR) {
      return false;
    }
    return Stream.of(Effects.readBy(node, heap), writtenBy(node), madeBy(node))
            .anyMatch(frozen::intersects)
        || iterators.companionsOf(node).stream()
            .flatMap(other -> body.stepsRunning(other).stream())
            .anyMatch(once::contains)
        || !isRepeatable(node);
  }

  private boolean isRepeatable(Node node) {
    if (node.op() instanceof Foreign) {
      boolean predictable = node.is(Conduct.Trait.PREDICTABLE)
          || node.is(Conduct.Trait.ITERATES)
          || node.is(Conduct.Trait.MEASURES);
      return node.isRepeatable()
          || (predictable
              && !iterators.stepsAnother(node)
              && !body.lasting(Effects.readBy(node, heap)).intersects(unsteady));
    } else if (node.op() instanceof ObjectOp.Access access) {
      return access.field().mutability() != Field.Mutability.VOLATILE;
    } else if (node.op() instanceof Routine || node.op() instanceof ObjectOp.New) {
      return !node.hasEffect();
    }
    return !(node.op() instanceof Steering.Take || node.is(Control.LOCK));
  }

  /** What the linear nodes take, and whatever decides where the shadows go that are passed on. */
  private List<Object> wanted() {
    List<Object> wanted =
        new ArrayList<>(Lists.filter(body.loop.carried(), linear.derivatives()::contains));
    wanted.addAll(
        Lists.filter(body.structures, node -> node.results().stream().anyMatch(linear::isTangent)));
    for (Node step : Lists.filter(body.steps.keySet(), step -> !once.contains(step))) {
      if (step.role() == Role.LINEAR
          || Unrecorded.servesFixedPoint(step)
          || body.lasting(body.over(step, this::writtenBy)).stream()
              .anyMatch(
                  l -> walked.get(l) || heap.reachable(heap.contents(l)).intersects(passedOn))) {
        wanted.add(step);
      }
    }
    return wanted;
  }

  private Routes routesToState(Demand needed) {
    List<Node> accesses = Lists.concat(
        Lists.filter(needed.parts(), node -> !body.lasting(writtenBy(node)).isEmpty()),
        laterReads(needed, true));
    List<Value> carried =
        Lists.filter(body.loop.carried(), value -> heap.reachable(value).intersects(passedOn));
    return routesTo(needed, accesses, carried);
  }

  /** The reads of what later code writes, either in what iterations make or in what was there before. */
  private List<Node> laterReads(Demand needed, boolean made) {
    return Lists.filter(
        needed.parts(),
        node -> Bits.both(Effects.readBy(node, heap), writtenLater).stream()
            .anyMatch(l -> body.made.get(l) == made));
  }

  private Routes routesTo(Demand needed, List<Node> accesses, List<Value> others) {
    List<Value> references = new ArrayList<>(others);
    for (Node node : accesses) {
      references.addAll(
          node.op() instanceof ObjectOp.Access ? Effects.targetsOf(node) : arraysOf(node));
    }
    Routes routes = new Routes(body, references, needed, once::contains);
    accesses.forEach(node -> {
      if (node.op() instanceof ObjectOp.Access access && !access.field().isStatic()) {
        routes.fields.add(access.field());
      }
    });
    return routes;
  }

  /** The source of a copy between arrays counts only if it is to be rewound itself. */
  private List<Value> arraysOf(Node access) {
    boolean source = Effects.readBy(access, heap).intersects(writtenLater);
    return Lists.concat(Effects.targetsOf(access), source ? List.of(access.operand(0)) : List.of());
  }

  private void freezeAround(Demand needed, Routes state, Routes backdrop) {
    BitSet firstRun = new BitSet();
    for (Node step : once) {
      Lists.filter(step.results(), needed::has)
          .forEach(result -> firstRun.or(heap.reachable(result)));
      Lists.filter(Maps.get(body.steps, step), part -> part.is(Routine.REGISTER))
          .forEach(
              part -> part.operands().forEach(operand -> firstRun.or(heap.reachable(operand))));
    }
    frozen.or(Bits.both(firstRun, body.made));
    Lists.concat(state.lost, backdrop.lost)
        .forEach(value -> frozen.or(Bits.both(heap.reachable(value), unsteady)));
    decideShadows(needed, state);
  }

  private void decideShadows(Demand needed, Routes state) {
    BitSet held = new BitSet();
    body.loop.carried().forEach(value -> held.or(heap.pointsTo(value)));
    needed
        .parts()
        .forEach(node -> body.lasting(Effects.readBy(node, heap)).stream()
            .forEach(l -> held.or(heap.contents(l))));
    BitSet lasting = body.lasting(madeShadows);
    passedOn.or(Bits.both(lasting, heap.reachable(held)));
    lasting.andNot(passedOn);
    frozen.or(lasting);
    Bits.filter(frozen, l -> !heap.isObject(l)).stream()
        .forEach(
            location -> frozen.or(Bits.both(heap.reachable(heap.contents(location)), madeShadows)));
    if (handsOver()) {
      walked.or(Bits.filter(
          Bits.both(state.walked(), written),
          l -> !heap.isObject(l) && heap.heldBy(l).isReference()));
      if (walked.intersects(frozen)) {
        frozen.or(passedOn);
      }
    }
  }
}
