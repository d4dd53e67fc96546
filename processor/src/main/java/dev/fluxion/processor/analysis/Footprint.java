package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What a method touches of the memory that existed before the call. {@link Heap} takes its exclusive
 * arguments to be apart from one another and from all else, and this says where that needs checking.
 *
 * @param links the instance fields that it reads references from
 * @param statics the static fields that it reads references from
 * @param written for each parameter and lastly for all else, the kinds of memory there that it writes
 *     and that it touches elsewhere too: names of classes and array types, or {@link #COLLECTIONS}
 * @param mixes whether it may ask the tape for the shadow of something that is not an input
 * @param exposed in the same order as {@code written}, the types of the arrays that no compiled object may be a view of
 * @param viewers the classes outside the JDK whose objects might be such views
 * @param heldLeaves the types of the numbers in the arrays that it gets from objects and static fields
 */
public record Footprint(
    List<Field> links,
    List<Static> statics,
    List<Set<String>> written,
    boolean mixes,
    List<Set<String>> exposed,
    Set<String> viewers,
    Set<Type> heldLeaves) {
  /** A static field, and the code that reads it. */
  public record Static(String description, Type type, Template code) {}

  private static final String COLLECTIONS = "collections";

  public static Footprint of(Program program, Activity activity, List<ArgumentUse> uses) {
    Heap heap = activity.heap();
    Set<Field> links = new LinkedHashSet<>();
    Set<Static> statics = new LinkedHashSet<>();
    BitSet touched = new BitSet();
    program.forEachNode(node -> {
      node.operands().forEach(operand -> touched.or(heap.pointsTo(operand)));
      if (node.op() instanceof ObjectOp.Access) {
        touched.or(heap.accessedBy(node));
      } else if (node.op() instanceof Foreign) {
        touched.or(heap.reachOf(node).read());
      }
      if (node.op() instanceof ObjectOp.Get get && mayLeadToInput(get.field().type())) {
        if (get.field().isStatic()) {
          statics.add(new Static(
              "the field " + get.field(), get.field().type(), get.field().getter()));
        } else if (heap.accessedBy(node).stream().anyMatch(heap::isMadeElsewhere)) {
          links.add(get.field());
        }
      } else if (node.op() instanceof Foreign constant && readsConstant(node, heap)) {
        statics.add(new Static(constant.description(), node.result().type(), constant.code()));
      }
    });
    List<BitSet> realms = realms(program, heap, uses);
    BitSet written = new Writes(program, heap).of(program.entry());
    Exposure exposure = Exposure.of(activity, written, touched);
    return new Footprint(
        List.copyOf(links),
        List.copyOf(statics),
        written(heap, realms, written, touched),
        mixes(program, activity, uses),
        Lists.map(realms, realm -> typesOf(heap, Bits.filter(realm, exposure.arrays()::get))),
        exposure.libraries(),
        touched.stream()
            .filter(location ->
                heap.isMadeElsewhere(location) && heap.typeOf(location).isArray())
            .mapToObj(location -> heap.typeOf(location).leaf())
            .collect(Collectors.toSet()));
  }

  private static Set<String> typesOf(Heap heap, BitSet arrays) {
    return arrays.stream()
        .mapToObj(location -> heap.typeOf(location).toString())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Whether a value of a type may be, or lead to, an array or an object that holds numbers. */
  public static boolean mayLeadToInput(Type type) {
    return type.leaf() instanceof Scalar
        ? type.isArray() && type.isDifferentiable()
        : Locations.isTracked(type.leaf());
  }

  /** Class literals and the console lead nowhere. */
  private static boolean readsConstant(Node node, Heap heap) {
    return node.isRepeatable()
        && node.operands().isEmpty()
        && node.results().stream()
            .anyMatch(result -> heap.pointsTo(result).stream().anyMatch(heap::isOutside)
                && mayLeadToInput(result.type())
                && !(result.type() instanceof ObjectType type
                    && type.binaryName().matches("java\\.(io\\..*|lang\\.Class)")));
  }

  public boolean hasConflicts() {
    return written.stream().anyMatch(kinds -> !kinds.isEmpty());
  }

  public boolean hasExposure() {
    return exposed.stream().anyMatch(types -> !types.isEmpty());
  }

  /** The locations of each parameter, and lastly of all else from before the call. */
  private static List<BitSet> realms(Program program, Heap heap, List<ArgumentUse> uses) {
    BitSet outside = heap.where(heap::isOutside);
    List<BitSet> realms = new ArrayList<>();
    Lists.forEachPair(program.entry().parameters(), uses, (parameter, use) -> {
      BitSet own = heap.comingWith(parameter);
      realms.add(use.exclusive() ? own : new BitSet(0));
      outside.or(use.exclusive() ? new BitSet(0) : own);
    });
    realms.add(outside);
    return realms;
  }

  private static List<Set<String>> written(
      Heap heap, List<BitSet> realms, BitSet written, BitSet touched) {
    List<Set<String>> kinds = new ArrayList<>();
    for (int i = 0; i < realms.size(); i++) {
      int realm = i;
      Set<Object> elsewhere = Lists.at(realms, other -> other != realm).stream()
          .flatMapToInt(BitSet::stream)
          .filter(touched::get)
          .mapToObj(location -> key(heap, location))
          .collect(Collectors.toSet());
      kinds.add(realms.get(i).stream()
          .filter(location -> written.get(location) && elsewhere.contains(key(heap, location)))
          .mapToObj(location -> heap.fieldOf(location)
              .map(Field::owner)
              .orElseGet(() -> key(heap, location).toString()))
          .collect(Collectors.toCollection(TreeSet::new)));
    }
    return kinds;
  }

  /** What two locations have in common if they may be the same memory. */
  private static Object key(Heap heap, int location) {
    if (heap.typeOf(location).isArray()) {
      return heap.typeOf(location);
    }
    return heap.fieldOf(location).<Object>map(field -> field).orElse(COLLECTIONS);
  }

  private static boolean mixes(Program program, Activity activity, List<ArgumentUse> uses) {
    Heap heap = activity.heap();
    List<BitSet> asked = Lists.map(program.entry().body().yields(), heap::reachable);
    Lists.at(program.entry().parameters(), i -> uses.get(i).written())
        .forEach(p -> asked.add(heap.reachable(p)));
    program.forEachNode(node -> {
      if (Heap.isLoad(node) && activity.isActive(node.result())) {
        asked.add(heap.accessedBy(node));
      }
    });
    return asked.stream().flatMapToInt(BitSet::stream).anyMatch(heap::isOutside);
  }
}
