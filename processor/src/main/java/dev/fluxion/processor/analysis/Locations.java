package dev.fluxion.processor.analysis;

import dev.fluxion.processor.analysis.SetConstraints.Cell;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The numbered pieces into which {@link Heap} divides memory, and what each may hold. */
final class Locations {
  private static final Type OBJECTS = new ArrayType(ObjectType.OBJECT);
  private static final Set<String> ARRAY_SUPERTYPES =
      Set.of("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable");

  private static final Set<Type> IMMUTABLE = Set.of(
      ObjectType.STRING,
      ObjectType.of("java.math", "BigInteger"),
      ObjectType.of("java.math", "BigDecimal"));

  final SetConstraints solver = new SetConstraints();
  private final List<Location> all = new ArrayList<>();
  private final Map<Narrowing, Cell> narrowed = new HashMap<>();

  /** What existed before the call and is no input. */
  final Realm outside = new Realm();

  /** What code that sees fields has got hold of, and may have put in any field outside. */
  final Cell escaped = new Cell();

  private record Narrowing(Cell from, Type type, Filter filter) {}

  /** Some arrays, some objects, or one field of some objects. */
  static final class Location {
    final Type type;
    final @Nullable Realm realm;

    @Nullable
    ClassInfo info;

    @Nullable
    Field field;

    /** An array's elements, a field's value, or the elements of a compiled collection. */
    final Cell contents = new Cell();

    /** What compiled code has opened, and may open again through this object. */
    final Cell kept = new Cell();

    /** An object's fields, and a realm's arrays. */
    final Cell parts = new Cell();

    final Map<Field, Integer> fields = new HashMap<>(0);

    private Location(Type type, @Nullable Realm realm) {
      this.type = type;
      this.realm = realm;
    }

    boolean isObject() {
      return field == null && !type.isArray();
    }

    /** Whether it is an object that the JDK or a library made during the call. */
    boolean isForeign() {
      return isObject() && info == null && realm == null;
    }

    /** The type of what an array or a field holds. */
    Type held() {
      return field != null ? field.type() : type.isArray() ? type.element() : ObjectType.OBJECT;
    }
  }

  /** Memory whose making is not in sight: one location for its objects, and one for each type of array. */
  final class Realm {
    final int object = add(ObjectType.OBJECT, this);
    private final Map<Type, Integer> arrays = new HashMap<>();

    Realm() {
      solver.add(get(object).contents, object);
    }

    /** The location of its values of a type. */
    int of(Type type) {
      if (!type.isArray()) {
        return object;
      }
      // Arrays of objects are covariant, so their types do not keep them apart.
      Type key = type.leaf() instanceof Scalar ? type : OBJECTS;
      if (!arrays.containsKey(key)) {
        int location = add(key, this);
        arrays.put(key, location);
        solver.add(get(object).parts, location);
        if (key.element().isReference()) {
          solver.add(get(location).contents, of(key.element()));
        }
      }
      return Maps.get(arrays, key);
    }
  }

  int size() {
    return all.size();
  }

  Location get(int location) {
    return all.get(location);
  }

  private int add(Type type, @Nullable Realm realm) {
    all.add(new Location(type, realm));
    return all.size() - 1;
  }

  /** A location for the arrays that one node makes, or for the objects of compiled classes. */
  int add(Type type) {
    return add(type, null);
  }

  int add(ClassInfo info) {
    int location = add(info.type());
    get(location).info = info;
    return location;
  }

  /** Makes a location for each of some levels of an array, and gives the contents of the last. */
  Cell allocate(Cell reference, Type arrayType, int levels) {
    Cell holder = reference;
    Type type = arrayType;
    for (int level = 0; level < levels; level++) {
      int location = add(type);
      solver.add(holder, location);
      holder = get(location).contents;
      type = type.element();
    }
    return holder;
  }

  /** The location of a field of some objects, if they may have it. */
  OptionalInt field(int object, Field field) {
    Location holder = get(object);
    boolean has = holder.info != null
        ? holder.info.supertypes().contains(field.owner())
        : holder.isObject() && holder.realm != null;
    if (has && !holder.fields.containsKey(field)) {
      int location = add(ObjectType.OBJECT, holder.realm);
      get(location).field = field;
      holder.fields.put(field, location);
      solver.add(holder.parts, location);
      if (holder.realm != null && isTracked(field.type())) {
        Realm realm = field.input() ? holder.realm : outside;
        solver.add(get(location).contents, realm.of(field.type()));
        narrow(escaped, get(location).contents, field.type(), Filter.ANY);
      }
    }
    return has ? OptionalInt.of(Maps.get(holder.fields, field)) : OptionalInt.empty();
  }

  /** Whether references of a type have locations. Text, big numbers and boxed integers hold nothing of interest. */
  static boolean isTracked(Type type) {
    return type.isReference()
        && !IMMUTABLE.contains(type)
        && Scalar.unboxed(type).map(Scalar::isFloating).orElse(true);
  }

  /** Lets those members flow that a reference of some type may refer to. */
  void narrow(Cell from, Cell to, Type type, Filter filter) {
    if (!isTracked(type)) {
      return;
    }
    // Code that sees fields narrows one set into each of its members, so the sifting is shared.
    Narrowing narrowing = new Narrowing(from, type, filter);
    if (!narrowed.containsKey(narrowing)) {
      Cell admitted = new Cell();
      narrowed.put(narrowing, admitted);
      from.forEachMember(member -> admit(member, admitted, type, filter));
    }
    solver.flow(Maps.get(narrowed, narrowing), to);
  }

  private void admit(int member, Cell to, Type type, Filter filter) {
    Location location = get(member);
    if (location.isObject() && location.realm != null) {
      solver.add(to, location.realm.of(type));
    } else if (location.field == null && admits(location, type, filter)) {
      solver.add(to, member);
    }
  }

  private static boolean admits(Location location, Type type, Filter filter) {
    if (location.type.isArray()) {
      return type.isArray()
          ? mayBeOneArray(location.type, type)
          : filter.admitsForeign() && holdsArrays(type);
    }
    if (!(type instanceof ObjectType declared)) {
      return false;
    }
    ClassInfo info = location.info;
    return info == null
        ? filter.admitsForeign() && !isInventedFunction(location.type, declared)
        : filter.admits(info)
            && (type.equals(ObjectType.OBJECT)
                || info.supertypes().contains(declared.binaryName()));
  }

  /** A collection may make up an entry or a box, but every function in it was put there. */
  private static boolean isInventedFunction(Type made, ObjectType wanted) {
    return made.equals(ObjectType.OBJECT) && wanted.packageName().equals("java.util.function");
  }

  private static boolean mayBeOneArray(Type a, Type b) {
    if (a.isArray() && b.isArray()) {
      return mayBeOneArray(a.element(), b.element());
    } else if (a.isArray() || b.isArray()) {
      return holdsArrays(a.isArray() ? b : a);
    }
    return a.equals(b) || (a.isReference() && b.isReference());
  }

  private static boolean holdsArrays(Type type) {
    return type instanceof ObjectType object && ARRAY_SUPERTYPES.contains(object.binaryName());
  }
}
