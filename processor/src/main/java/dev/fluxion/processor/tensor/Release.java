package dev.fluxion.processor.tensor;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Gives each tensor that a call makes back to its pool after its last use.
 *
 * <p>Holders are counted at run time. The result of a node and a loop's variable each own one count, which
 * they release or hand on: to a region's result, to the next iteration, or to the tape. A function's parameters
 * and what a region captures are borrowed. A tensor that is stored in memory keeps a count until the call ends,
 * and one that the caller may find there is shared, and so no longer the call's to close.
 */
public final class Release {
  private final Program program;
  private final Ownership ownership;
  private final Builder builder;
  private final Set<Value> returned = new HashSet<>();

  /** Whether a checkpointed loop may read a tensor again after the user's code has closed it. */
  private final boolean replays;

  private Release(Program program, Ownership ownership) {
    replays = program.procedures().stream()
        .anyMatch(p -> p.body().anyNode(node -> node.op() instanceof Steering.Open));
    this.program = program;
    this.ownership = ownership;
    builder = new Builder(program.entry().origin(), Role.DERIVED);
  }

  /** Runs on a finished program: a method's derivative, or else the method itself. */
  public static Program run(Program program, Signature signature, boolean isDerivative) {
    List<Value> arguments = argumentsOf(program.entry(), signature, isDerivative);
    List<Value> value =
        program.entry().body().yields().subList(0, signature.result() != null ? 1 : 0);
    List<Value> holders = Lists.filter(value, result -> !TensorClass.isTensor(result));
    Release pass = new Release(program, new Ownership(program, Lists.concat(arguments, holders)));
    Lists.filter(value, TensorClass::isTensor)
        .forEach(result -> pass.returned.add(pass.ownership.rootOf(result)));
    return program.map(procedure -> {
      Region body = pass.region(procedure.body(), List.of(), procedure.body().yields());
      List<Node> first = procedure.equals(program.entry()) ? pass.announce(arguments) : List.of();
      return procedure.withBody(new Region(Lists.concat(first, body.nodes()), body.yields()));
    });
  }

  /** The references that the caller passes. In a derivative, a shadow follows each active one. */
  private static List<Value> argumentsOf(
      Procedure entry, Signature signature, boolean isDerivative) {
    List<Value> arguments = new ArrayList<>();
    Iterator<Value> references =
        Lists.filter(entry.parameters(), value -> value.type().isReference()).iterator();
    for (Signature.Parameter declared :
        Lists.filter(signature.parameters(), p -> p.type().isReference())) {
      arguments.add(references.next());
      if (declared.active() && isDerivative) {
        references.next();
      }
    }
    return arguments;
  }

  /** The call computes on its arguments' device even what depends on none of them. */
  private List<Node> announce(List<Value> arguments) {
    builder.at(program.entry().origin());
    return builder.collect(() -> Lists.filter(arguments, TensorClass::isTensor)
        .forEach(tensor -> builder.effect(TensorOp.ARGUMENT, tensor)));
  }

  /** Takes the values that the region owns at its start, and those that its yields become. */
  private Region region(Region region, List<Value> given, List<Value> targets) {
    Map<Value, Node> lastUses = new HashMap<>();
    region
        .nodes()
        .forEach(
            node -> node.inputs().forEach(input -> lastUses.put(ownership.rootOf(input), node)));
    region.yields().forEach(value -> lastUses.remove(ownership.rootOf(value)));
    Set<Value> yielded = new HashSet<>(Lists.map(region.yields(), ownership::rootOf));
    Set<Value> owned = new LinkedHashSet<>();
    Consumer<Value> own = value -> {
      if (lastUses.containsKey(value) || yielded.contains(value)) {
        owned.add(value);
      } else {
        builder.effect(TensorOp.RELEASE, value);
      }
    };
    List<Node> nodes = builder.collect(() -> {
      Lists.filter(given, ownership::isCounted).forEach(own);
      for (Node node : region.nodes()) {
        builder.at(node.origin());
        List<Value> dying = Lists.filter(owned, value -> node.equals(lastUses.get(value)));
        dying.forEach(owned::remove);
        List<Value> left = emit(node, dying);
        if (!builder.hasThrown()) {
          Lists.filter(node.results(), returned::contains)
              .forEach(value -> builder.effect(TensorOp.SHARE, value));
          results(node).forEach(own);
          left.forEach(value -> builder.effect(TensorOp.RELEASE, value));
        }
      }
      if (!builder.hasThrown()) {
        handOn(region.yields(), targets, owned);
        owned.forEach(value -> builder.effect(TensorOp.RELEASE, value));
      }
    });
    return new Region(nodes, region.yields());
  }

  /** Emits a node, given what it is the last to use. Gives those of them whose counts it does not take over. */
  private List<Value> emit(Node node, List<Value> dying) {
    Set<Value> spare = new LinkedHashSet<>(dying);
    if (node.isLoop()) {
      Loop loop = new Loop(node);
      List<Value> borrowed =
          Lists.filter(Lists.map(node.captured(), ownership::rootOf), spare::remove);
      handOn(loop.initial(), loop.carried(), spare);
      List<Region> regions = new ArrayList<>();
      if (!loop.isCounted()) {
        regions.add(region(loop.test(), List.of(), loop.test().yields()));
      }
      regions.add(region(loop.body(), loop.carried(), loop.carried()));
      builder.append(node.withRegions(regions));
      spare.addAll(borrowed);
      return List.copyOf(spare);
    } else if (replays && node.is(Conduct.Trait.CLOSES)) {
      builder.append(node.withOp(TensorOp.CLOSE_LATER));
      return dying;
    } else if (node.op() instanceof Op.Save) {
      handOn(node.operands(), node.operands(), spare);
    } else {
      Lists.filter(node.operands(), value -> ownership.isCounted(value) && keeps(node, value))
          .forEach(value -> builder.effect(
              ownership.outlivesCall(value) ? TensorOp.SHARE : TensorOp.RETAIN, value));
    }
    builder.append(
        node.withRegions(Lists.map(node.regions(), arm -> region(arm, List.of(), node.results()))));
    return List.copyOf(spare);
  }

  /** Gives each counted target a count: one that is to spare, or else a new one. */
  private void handOn(List<Value> values, List<Value> targets, Set<Value> spare) {
    Lists.forEachPair(values, targets, (value, target) -> {
      if (ownership.isCounted(target)
          && !value.isNull()
          && !(ownership.isItsRoot(value) && spare.remove(ownership.rootOf(value)))) {
        builder.effect(TensorOp.RETAIN, value);
      }
    });
  }

  private boolean keeps(Node node, Value tensor) {
    if (node.op() instanceof Foreign
        || (node.op() instanceof Control.Call && program.callee(node).passive())) {
      return !node.is(Conduct.Trait.MEASURES)
          && !node.is(Conduct.Trait.CLOSES)
          && ownership.mayBeKept(tensor, node);
    }
    return node.op() instanceof ObjectOp.New
        || node.op() instanceof ObjectOp.Put
        || node.op() instanceof Memory
        || (node.is(Routine.REGISTER) && tensor.equals(node.lastOperand()));
  }

  /** The results that own a count. Those that do not come with one get it here. */
  private List<Value> results(Node node) {
    List<Value> counted = Lists.filter(
        node.results(),
        value -> ownership.isCounted(value) && ownership.rootOf(value).equals(value));
    boolean comesWithCount = Ownership.makes(node)
        || node.op() instanceof Op.Restore
        || !node.regions().isEmpty()
        || (node.op() instanceof Control.Call && !program.callee(node).passive());
    if (!comesWithCount) {
      counted.forEach(value -> builder.effect(TensorOp.RETAIN, value));
    }
    return counted;
  }
}
