package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What each reference may refer to, by inclusion over the whole program.
 *
 * <p>Memory is grouped into numbered locations. There is one for each level of each array that the
 * program makes, one for the objects that each node makes, and one for each field of those. What is
 * made elsewhere falls into realms, where only types keep things apart: one for each {@linkplain
 * Program#exclusive exclusive} parameter that holds objects, and one for all else, called outside.
 * Calls are told apart because each has its own copy of its callee. The sets that this class returns
 * must not be changed.
 */
public final class Heap {
  private static final BitSet NONE = new BitSet(0);

  private final References references;
  private final Locations locations;
  private final Set<Node> guarded;
  private final Set<Node> doomed = new HashSet<>();
  private final BitSet shared;

  public Heap(Program program) {
    List<Region> attempts = new ArrayList<>();
    program.forEachNode(node -> {
      node.regions().stream().filter(Region::alwaysThrows).forEach(r -> r.forEachNode(doomed::add));
      if (node.op() instanceof Control.Try attempt && attempt.recovers()) {
        attempts.add(node.region(0));
      }
    });
    guarded = Reach.nodesUnder(attempts, program);
    doomed.removeAll(guarded);
    references = new References(program, doomed::contains);
    locations = references.locations;
    shared = reachable(Bits.of(IntStream.of(locations.outside.object, references.libraries)));
  }

  public int size() {
    return locations.size();
  }

  /** The locations that pass a test. */
  BitSet where(IntPredicate test) {
    return Bits.of(IntStream.range(0, size()).filter(test));
  }

  /** The type of a location's arrays. That of any other location has rank 0. */
  public Type typeOf(int location) {
    return locations.get(location).type;
  }

  /** The type of an array's elements or of a field, and {@code Object} for an object. */
  public Type heldBy(int location) {
    return locations.get(location).held();
  }

  public boolean isObject(int location) {
    return locations.get(location).isObject();
  }

  /** The class of a location's objects, if the program makes them. */
  public Optional<ClassInfo> classOf(int location) {
    return Optional.ofNullable(locations.get(location).info);
  }

  public Optional<Field> fieldOf(int location) {
    return Optional.ofNullable(locations.get(location).field);
  }

  /** Whether a location is in a realm, so that its objects may be of any class. */
  public boolean isMadeElsewhere(int location) {
    return locations.get(location).realm != null;
  }

  /** Whether a location is in the realm of what is neither an input nor made during the call. */
  public boolean isOutside(int location) {
    return locations.outside.equals(locations.get(location).realm);
  }

  public BitSet pointsTo(Value value) {
    SetConstraints.Cell cell = references.cells.get(value);
    return cell == null ? NONE : cell.members;
  }

  /** The locations of the arrays and objects that a node itself makes, and of their fields. */
  public BitSet madeBy(Node node) {
    BitSet made = references.made.getOrDefault(node, NONE);
    return made.stream().mapToObj(this::parts).reduce(made, Bits::union);
  }

  /** The locations of the references that an array, a field or a compiled collection may hold. */
  public BitSet contents(int location) {
    return locations.get(location).contents.members;
  }

  /** The locations of an object's fields, and for a realm, also those of its arrays. */
  public BitSet parts(int location) {
    return locations.get(location).parts.members;
  }

  /** The locations one step on from a location. */
  BitSet children(int location) {
    return Bits.union(
        Bits.union(contents(location), parts(location)), locations.get(location).kept.members);
  }

  /** The locations of what a value refers to, and of whatever can be reached from there. */
  public BitSet reachable(Value value) {
    return reachable(pointsTo(value));
  }

  /** The locations of the realm that a parameter refers into, if it does. */
  BitSet realmOf(Value parameter) {
    BitSet all = new BitSet(0);
    pointsTo(parameter).stream()
        .mapToObj(location -> locations.get(location).realm)
        .filter(Objects::nonNull)
        .forEach(realm -> {
          all.set(realm.object);
          all.or(parts(realm.object));
        });
    return all;
  }

  /** The locations that come in with a parameter of the entry: an array's own, or else its realm's. */
  BitSet comingWith(Value parameter) {
    return parameter.type().isDifferentiable() ? reachable(parameter) : realmOf(parameter);
  }

  /** Some locations, and whatever can be reached from there. */
  public BitSet reachable(BitSet starts) {
    BitSet all = (BitSet) starts.clone();
    for (BitSet frontier = starts; !frontier.isEmpty(); all.or(frontier)) {
      BitSet next = new BitSet(0);
      frontier.stream().forEach(location -> next.or(children(location)));
      next.andNot(all);
      frontier = next;
    }
    return all;
  }

  /** The locations that code outside the call can reach. */
  public BitSet shared() {
    return shared;
  }

  /** The locations of the shadows that the tape keeps by identity, until the call ends. */
  public BitSet identified() {
    return references.identified.members;
  }

  /** Whether a node is always followed by a throw that ends the call. */
  public boolean isDoomed(Node node) {
    return doomed.contains(node);
  }

  /** Whether the call may go on after a node has thrown. */
  public boolean isGuarded(Node node) {
    return guarded.contains(node);
  }

  /** What a {@link Foreign} node can get at. */
  public ForeignReach reachOf(Node node) {
    return Maps.get(references.foreign, node);
  }

  /** Whether a node reads an element, or a field of any mutability. */
  public static boolean isLoad(Node node) {
    return node.is(Memory.LOAD) || node.op() instanceof ObjectOp.Get;
  }

  /** The locations that an access to an element or a field may touch. */
  public BitSet accessedBy(Node node) {
    if (!(node.op() instanceof ObjectOp.Access access)) {
      return pointsTo(node.operand(0));
    }
    Field field = access.field();
    return field.isStatic()
        ? fields(IntStream.of(locations.outside.object), field)
        : fields(node.operand(0), field);
  }

  /** The locations of one field of the objects that a value may refer to. */
  public BitSet fields(Value holder, Field field) {
    return fields(pointsTo(holder).stream(), field);
  }

  private BitSet fields(IntStream holders, Field field) {
    return Bits.of(holders
        .mapToObj(holder -> locations.get(holder).fields.get(field))
        .filter(Objects::nonNull)
        .mapToInt(Integer::intValue));
  }

  /** The locations that a node itself may write, not counting its regions and callees. */
  public BitSet writtenBy(Node node) {
    BitSet written = new BitSet(0);
    for (int position : node.op().written()) {
      Value array = node.operand(position);
      written.or(node.op() instanceof Routine ? reachable(array) : pointsTo(array));
    }
    if (node.is(Routine.SOW)) {
      written.or(
          reachable(Bits.union(pointsTo(node.lastOperand()), references.identified.members)));
    } else if (node.op() instanceof ObjectOp.Access && node.op().writes()) {
      written.or(accessedBy(node));
    } else if (node.op() instanceof Foreign && !isDoomed(node)) {
      written.or(reachOf(node).changed());
    }
    // Taking a lock shows what other threads have written.
    if ((node.is(Conduct.Trait.CLOBBERS) && !isDoomed(node)) || node.is(Control.LOCK)) {
      written.or(Bits.filter(
          shared, location -> fieldOf(location).filter(Field::isFinal).isEmpty()));
    }
    return written;
  }
}
