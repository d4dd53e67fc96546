package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where compiled code could get at derivatives unseen, if an object from before the call were a view of an array
 * from before the call, as {@code DoubleBuffer.wrap} and {@code Arrays.asList} make. {@link Heap} takes there to be
 * no such views, and generated code looks for them.
 *
 * @param arrays the locations of the arrays that must have no view
 * @param libraries the classes outside the JDK whose objects may be one
 */
record Exposure(BitSet arrays, Set<String> libraries) {
  private static final Pattern BUFFER = Pattern.compile("java\\.nio\\.(Double|Float)?Buffer");

  /** The methods by which a list that is a view replaces the elements of its array. */
  private static final Pattern OVERWRITES =
      Pattern.compile(".*\\.(set|sort|replaceAll|swap|fill|reverse|copy)");

  /** Takes the locations that the method writes, and those that it touches at all. */
  static Exposure of(Activity activity, BitSet written, BitSet touched) {
    Heap heap = activity.heap();
    Map<Node, List<String>> openers = openersIn(activity);
    if (openers.isEmpty()) {
      return new Exposure(new BitSet(), Set.of());
    }
    BitSet old = Bits.filter(touched, heap::isMadeElsewhere);
    activity.program.entry().parameters().stream()
        .filter(parameter -> parameter.type().isDifferentiable())
        .forEach(array -> old.or(heap.reachable(array)));
    BitSet arrays = Bits.filter(old, l -> heap.typeOf(l).isArray());
    BitSet numbers = Bits.filter(arrays, l -> heap.heldBy(l).isFloating());
    BitSet tables = Bits.filter(arrays, l -> heap.heldBy(l).isReference());
    IntPredicate varies = l -> activity.anyVaries(heap.reachable(Bits.of(IntStream.of(l))));
    Set<Object> influential = activity.influential();
    BitSet exposed = new BitSet();
    Set<String> libraries = new TreeSet<>();
    openers.forEach((node, types) -> {
      List<String> foreign = Lists.filter(types, type -> !type.startsWith("java."));
      boolean onBuffer = types.stream().anyMatch(BUFFER.asMatchPredicate());
      boolean onList = node.is(Conduct.Trait.GIVES_ELEMENT) && foreign.isEmpty();
      BitSet shown = onList ? tables : onBuffer || !foreign.isEmpty() ? numbers : new BitSet();
      if (influential.contains(node)) {
        exposed.or(Bits.filter(shown, l -> written.get(l) && varies.test(l)));
        libraries.addAll(foreign);
      }
      if (node.is(Conduct.Trait.MUTATES) && (onBuffer || foreign.isEmpty())) {
        boolean storesVaried = node.operands().stream().skip(1).anyMatch(activity::mayHoldVaried);
        boolean overwrites =
            onBuffer || OVERWRITES.matcher(((Foreign) node.op()).description()).matches();
        exposed.or(Bits.filter(
            onBuffer ? numbers : tables,
            l -> overwrites && (storesVaried || ((onBuffer || written.get(l)) && varies.test(l)))));
      }
    });
    return new Exposure(exposed, libraries);
  }

  /** The nodes that hand compiled code an object from before the call, and the types that those are handed as. */
  private static Map<Node, List<String>> openersIn(Activity activity) {
    Heap heap = activity.heap();
    Map<Node, List<String>> openers = new HashMap<>();
    activity.program.forEachNode(node -> {
      if (node.op() instanceof Foreign
          && !node.is(Conduct.Trait.UNKNOWN_OVERRIDE)
          && heap.reachOf(node).opened().stream()
              .anyMatch(l -> heap.isObject(l) && heap.isMadeElsewhere(l))) {
        openers.put(
            node,
            node.operands().stream()
                .flatMap(operand -> operand.type() instanceof ObjectType type
                    ? Stream.of(type.binaryName())
                    : Stream.empty())
                .toList());
      }
    });
    return openers;
  }
}
