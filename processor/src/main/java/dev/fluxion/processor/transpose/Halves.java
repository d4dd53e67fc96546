package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A reverse program cut in two where it takes its seed, so that the backward sweep can run later.
 * What is live at the cut goes over the tape. The two share the whole program's callees.
 *
 * <p>A pullback copies the arrays and shadows that the tape leads to, so the backward half may read
 * those again. Anything else it reads must be immutable: see {@link #isExposed}.
 *
 * @param whole the program that was cut
 * @param forward takes the whole's parameters up to its seed, and yields the value. It also takes a
 *     seed of objects, as only it can find their shadows.
 * @param backward takes the value and the other seeds, and yields what the whole does
 */
public record Halves(Program whole, Program forward, Program backward) {
  private static final Set<String> ARRAY_SUPERTYPES =
      Set.of("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable");

  /** Whether a method's pullback needs them. That of a single number is a multiple of its gradient. */
  public static boolean areNeededBy(Signature signature) {
    Type result = signature.result();
    return result != null && Scalar.unboxed(result).isEmpty();
  }

  /** Cuts the finished reverse program of a method that needs it. */
  public static Halves of(Program reverse, Signature signature) {
    Procedure entry = reverse.entry();
    List<Value> parameters = entry.parameters();
    int seedAt = parameters.size()
        - 1
        - Lists.filter(signature.parameters(), p -> p.holdsObjects() && p.type().isArray())
            .size();
    int split = signature.returnsObjects() ? seedAt + 1 : seedAt;
    List<Node> nodes = entry.body().nodes();
    List<Value> yields = entry.body().yields();
    Value value = Value.named(Objects.requireNonNull(signature.result()).erasure(), "value");
    List<Value> given = Lists.concat(List.of(value), Lists.from(parameters, split));
    List<Value> adjoints = Lists.from(yields, 1);

    Region first = new Region(nodes, yields.subList(0, 1));
    Region second = new Region(
        List.of(),
        Lists.concat(List.of(value), Lists.map(adjoints, adjoint -> Value.zero(adjoint.type()))));
    if (!entry.body().alwaysThrows()) {
      int cut = firstUse(nodes, parameters.get(seedAt)) + (signature.returnsObjects() ? 1 : 0);
      Set<Node> late = leadingTo(yields.get(0), Lists.from(nodes, cut));
      List<Node> before = Lists.concat(nodes.subList(0, cut), Lists.filter(nodes, late::contains));
      Region after = new Region(
          Lists.filter(Lists.from(nodes, cut), node -> !late.contains(node)),
          Lists.concat(List.of(value), adjoints));
      List<Value> live = live(parameters.subList(0, split), before, after);
      TapeRecord record = new TapeRecord();
      Origin origin = nodes.get(Math.max(0, cut - 1)).origin();
      Node save = Node.derived(new Op.Save(record), live, List.of(), origin);
      Node restore = Node.derived(new Op.Restore(record), List.of(), live, origin);
      first = new Region(Lists.concat(before, List.of(save)), first.yields());
      second = new Region(Lists.concat(List.of(restore), after.nodes()), after.yields());
    }
    return new Halves(
        reverse, half(reverse, parameters.subList(0, split), first), half(reverse, given, second));
  }

  /** Whether the backward half is right whatever the caller changes after the forward one. */
  public boolean canWait() {
    return backward.procedures().stream()
        .noneMatch(p -> p.body().anyNode(node -> isExposed(node) || replaysUncopied(node)));
  }

  /** Whether a node, which only the replay of a checkpointed loop has, goes to memory that is no copy. */
  private static boolean replaysUncopied(Node node) {
    return node.is(Routine.FIND)
        || node.is(Conduct.Trait.PREDICTABLE)
        || (node.op() instanceof ObjectOp.Put put
            && !put.field().isOfShadow()
            && !put.field().isFinal());
  }

  /** Whether a node reads a field that the caller may change, or may meet an array that is no copy. */
  public static boolean isExposed(Node node) {
    if (node.op() instanceof ObjectOp.Get get) {
      return !get.field().isOfShadow()
          && (!get.field().isFinal()
              || mayBeArray(node.result())
              || TensorClass.isTensor(node.result()));
    }
    return node.op() instanceof Foreign
        && !node.is(Conduct.Trait.MEASURES)
        && Lists.concat(node.operands(), node.results()).stream().anyMatch(Halves::mayBeArray);
  }

  private static boolean mayBeArray(Value value) {
    return value.type().isArray()
        || (value.type() instanceof ObjectType type
            && ARRAY_SUPERTYPES.contains(type.binaryName()));
  }

  private static int firstUse(List<Node> nodes, Value seed) {
    return IntStream.range(0, nodes.size())
        .filter(i -> nodes.get(i).operands().contains(seed))
        .findFirst()
        .orElseThrow();
  }

  /** The casts of the value stand at its use, which is at the very end. */
  private static Set<Node> leadingTo(Value value, List<Node> nodes) {
    Set<Value> wanted = new HashSet<>(List.of(value));
    Set<Node> found = new HashSet<>();
    for (Node node : Lists.reversed(nodes)) {
      if (!Collections.disjoint(wanted, node.results())) {
        if (!node.isPure()) {
          throw new IllegalStateException("the value depends on the backward sweep: " + node);
        }
        found.add(node);
        wanted.addAll(node.operands());
      }
    }
    return found;
  }

  private static List<Value> live(List<Value> parameters, List<Node> before, Region after) {
    Set<Value> used = new HashSet<>();
    after.forEachUse(used::add);
    return Stream.concat(
            parameters.stream(), before.stream().flatMap(node -> node.results().stream()))
        .filter(used::contains)
        .toList();
  }

  private static Program half(Program whole, List<Value> parameters, Region body) {
    Procedure entry = whole.entry();
    return new Program(entry.with(entry.id(), parameters, body), whole.procedures(), Set.of());
  }
}
