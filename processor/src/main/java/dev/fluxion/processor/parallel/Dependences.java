package dev.fluxion.processor.parallel;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.analysis.Induction;
import dev.fluxion.processor.analysis.Reduction;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks the promise that a loop's iterations are independent.
 *
 * <p>A dependence that is sure to be there is an error. Where one is likely, such as a histogram or
 * a log, the loop stays on one thread, which is right either way. For the rest the user is trusted.
 */
final class Dependences {
  /** By convention, methods that change their object although their answer is used. */
  private static final Pattern MUTATOR = Pattern.compile(
      ".*\\.(computeIf\\w*|merge|next|poll|pop|previous|put|remove|take|getAnd\\w*|\\w*AndGet)(\\p{Lu}\\w*)?");

  private static final Pattern QUESTION =
      Pattern.compile(".*\\.(contains|equals|has|is)(\\p{Lu}\\w*)?");
  private static final Set<String> GLOBAL_DRAWS = Set.of("Math.random", "StrictMath.random");

  final Map<Node, Problem> problems = new LinkedHashMap<>();

  private final Iteration iteration;
  private final Heap heap;
  private Optional<String> whySerial = Optional.empty();
  private boolean readsOthersElements;

  Dependences(Iteration iteration, Program program, Heap heap) {
    this.iteration = iteration;
    this.heap = heap;
    serialIf(
        !iteration.loop.isCounted(),
        "it has no int counter with a constant step and a fixed bound");
    checkCarried(iteration.loop, program);
    List<Node> nodes = Lists.filter(iteration.nodes, node -> !heap.isDoomed(node));
    nodes.stream().filter(node -> node.op() instanceof Foreign).forEach(this::checkForeign);
    nodes.stream()
        .filter(node -> node.op() instanceof ObjectOp.Put)
        .forEach(put -> checkField(put, nodes));
    serialIf(
        nodes.stream().anyMatch(TensorClass::isOperation),
        "it uses tensors, whose kernels have threads of their own");
    // After an exception that is caught, it would show that other workers had gone on.
    serialIf(heap.isGuarded(iteration.loop.node()), "what it throws may be caught");
    if (iteration.loop.isCounted()) {
      List<Access> accesses = accesses(nodes);
      accesses.stream().filter(Access::writes).forEach(write -> checkWrite(write, accesses));
      checkAllocations(nodes, accesses);
    }
  }

  /** The team that may run the loop, unless it must stay on one thread. */
  Optional<Control.Team> team() {
    return whySerial.isPresent()
        ? Optional.empty()
        : Optional.of(new Control.Team(readsOthersElements));
  }

  Optional<String> whySerial() {
    return whySerial;
  }

  private void serialIf(boolean condition, String reason) {
    if (condition && whySerial.isEmpty()) {
      whySerial = Optional.of(reason);
    }
  }

  private void checkCarried(Loop loop, Program program) {
    Set<Value> counters = new HashSet<>();
    if (!loop.isCounted()) {
      loop.test().forEachUse(counters::add);
      counters.addAll(Induction.of(loop).keySet());
    }
    for (int i = 0; i < loop.carried().size(); i++) {
      Value carried = loop.carried().get(i);
      List<Reduction> kinds = Reduction.allOf(loop, i, program);
      // Steps that differ only in who wins a tie are a reduction, but not one to take in groups.
      serialIf(kinds.size() > 1, "ties in " + carried.name() + " are settled in more than one way");
      if (!counters.contains(carried)
          && kinds.stream().map(Reduction::op).distinct().count() != 1) {
        Node change = iteration.definitionOf(loop.body().yields().get(i)).orElse(loop.node());
        refuse(change, carried.name() + " takes its value from one iteration to the next");
      }
    }
  }

  private void checkField(Node put, List<Node> nodes) {
    Field field = ((ObjectOp.Put) put.op()).field();
    if (field.isStatic() || isShared(put.operand(0))) {
      refuseIfCertain(put, "each of them writes the field " + field);
    } else if (!isMadeIn(nodes, put.operand(0))) {
      // If an iteration reads the field of another object, that may be another iteration's.
      boolean readsOthers = nodes.stream()
          .anyMatch(other -> other.op() instanceof ObjectOp.Get get
              && get.field().equals(field)
              && !iteration
                  .identityOf(other.operand(0))
                  .equals(iteration.identityOf(put.operand(0))));
      serialIf(readsOthers, "one iteration may read the field " + field + " that another writes");
    }
  }

  private boolean isMadeIn(List<Node> nodes, Value object) {
    BitSet older = (BitSet) heap.pointsTo(object).clone();
    nodes.stream()
        .filter(node -> node.op() instanceof ObjectOp.New)
        .forEach(node -> older.andNot(heap.pointsTo(node.result())));
    return older.isEmpty();
  }

  private void checkForeign(Node node) {
    String description = ((Foreign) node.op()).description();
    boolean onShared = node.operands().isEmpty() || isShared(node.operand(0));
    if ((node.is(Conduct.Trait.DRAWS) && onShared) || GLOBAL_DRAWS.contains(description)) {
      refuseIfCertain(node, "they all draw from one random generator");
    } else if (onShared
        && (node.is(Conduct.Trait.LOGS)
            || (node.is(Conduct.Trait.MUTATES)
                && (isCommand(node, description) || MUTATOR.matcher(description).matches())))) {
      serialIf(true, "it calls " + description + " for its effect");
    } else if (node.is(Conduct.Trait.GLOBAL)
        && node.operands().stream().noneMatch(v -> v.type() instanceof ObjectType)) {
      serialIf(isCommand(node, description), "it calls " + description + " for its effect");
    }
  }

  /** Whether foreign code gives no answer worth having, and so is there for its effect. */
  private boolean isCommand(Node node, String description) {
    return node.results().stream().noneMatch(iteration::isUsed)
        || description.matches(".*\\.(append|insert)")
        || (node.result().type() == Scalar.BOOLEAN
            && !QUESTION.matcher(description).matches());
  }

  /** Whether every iteration gets one object, directly or through fields. */
  private boolean isShared(Value object) {
    return !iteration.differs(object)
        || iteration
            .definitionOf(object)
            .filter(read -> read.op() instanceof ObjectOp.Get || read.op() instanceof ObjectOp.Cast)
            .filter(read -> read.operands().stream().allMatch(this::isShared))
            .isPresent();
  }

  private List<Access> accesses(List<Node> nodes) {
    BitSet outer = (BitSet) heap.shared().clone();
    iteration.loop.node().captured().forEach(value -> outer.or(heap.reachable(value)));
    List<Access> accesses = new ArrayList<>();
    for (Node node : nodes) {
      if (!(node.op() instanceof Memory op)
          || op == Memory.LENGTH
          || op == Memory.NEW
          || op == Memory.LITERAL) {
        continue;
      }
      for (int position : op == Memory.ARRAYCOPY ? List.of(0, 2) : List.of(0)) {
        Value array = node.operand(position);
        boolean fresh =
            iteration.definitionOf(array).filter(Dependences::allocates).isPresent();
        if (!fresh && heap.pointsTo(array).intersects(outer)) {
          accesses.add(Access.of(node, position, iteration, heap));
        }
      }
    }
    return accesses;
  }

  private void checkWrite(Access write, List<Access> accesses) {
    String array = write.root().name().isEmpty() ? "one array" : write.root().name();
    if (!write.differs() && !write.isReduction(iteration)) {
      refuseIfCertain(write.node(), "they all write the same elements of " + array);
      return;
    }
    Optional<Access.Share> share = write.share(iteration);
    String overlap = "two iterations may use one element of " + array + ", which it writes";
    for (Access other : accesses) {
      if (!other.locations().intersects(write.locations())) {
        continue;
      }
      if (write.meets(other, iteration)) {
        serialIf(true, overlap);
        if (!iteration.isConditional(other.node())
            && !(write.isReduction(iteration) && isPartOfReduction(other, accesses))) {
          String use = other.writes() ? "writes" : "reads";
          refuseIfCertain(
              write.node(), "one writes an element of " + array + " that another " + use);
        }
      } else if (write.mayMeet(other, iteration)) {
        serialIf(true, overlap);
      } else if (share.isEmpty() || !share.equals(other.share(iteration))) {
        boolean reads = !other.writes() || other.node().is(Memory.SORT);
        serialIf(
            share.isEmpty()
                ? reads
                : other.writes()
                    && other.root().equals(write.root())
                    && other.isReduction(iteration),
            overlap);
        readsOthersElements |=
            reads && write.locations().stream().anyMatch(l -> !heap.isOutside(l));
      }
    }
  }

  /**
   * An array made in an earlier run of the loop shares its location with those made in this one,
   * whose adjoints are the iteration's own. So shared reads of it would go unnoticed.
   */
  private void checkAllocations(List<Node> nodes, List<Access> accesses) {
    BitSet made = new BitSet();
    nodes.stream()
        .filter(Dependences::allocates)
        .forEach(node -> made.or(heap.pointsTo(node.result())));
    Set<Access.Share> own = new HashSet<>();
    accesses.stream()
        .filter(Access::writes)
        .forEach(write -> write.share(iteration).ifPresent(own::add));
    readsOthersElements |= accesses.stream()
        .anyMatch(access -> access.locations().intersects(made)
            && access.share(iteration).filter(own::contains).isEmpty());
  }

  private static boolean allocates(Node node) {
    return node.op() instanceof Memory
        && !node.is(Memory.LOAD)
        && node.results().stream().anyMatch(result -> result.type().isArray());
  }

  private boolean isPartOfReduction(Access access, List<Access> accesses) {
    List<Value> address = access.node().operands().stream().limit(2).toList();
    return accesses.stream()
        .anyMatch(store -> store.isReduction(iteration)
            && store.node().operands().subList(0, 2).equals(address));
  }

  private void refuseIfCertain(Node node, String why) {
    serialIf(true, "it may be that " + why);
    if (!iteration.isConditional(node)) {
      refuse(node, why);
    }
  }

  private void refuse(Node node, String why) {
    problems.putIfAbsent(node, Message.PARALLEL_DEPENDENCE.at(node.origin(), why));
  }
}
