package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects of compiled classes that are views of an array which the method also uses directly. No
 * derivative follows what goes through such a view.
 */
final class Views {
  /** How many fields away a library's object may keep its array. */
  private static final int DEPTH = 2;

  /** The JDK's lists that have their elements to themselves. */
  private static final Set<Class<?>> SELF_CONTAINED =
      Set.of(ArrayList.class, LinkedList.class, List.of().getClass(), List.of(0).getClass());

  private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
    @Override
    protected List<Field> computeValue(Class<?> type) {
      return Ancestry.loadableFields(type).stream()
          .filter(field ->
              !field.getType().isPrimitive() && !Ancestry.isInJavaBase(field.getDeclaringClass()))
          .filter(Field::trySetAccessible)
          .toList();
    }
  };

  private final Links links;
  private final List<String> libraries;
  private final List<Found> arrays = new ArrayList<>();
  private final List<Found> suspects = new ArrayList<>();

  private record Found(Object value, Supplier<String> path) {}

  /** Takes the names of the libraries' classes whose objects the method hands to compiled code. */
  Views(Links links, List<String> libraries) {
    this.links = links;
    this.libraries = libraries;
  }

  /** Notes an array in which derivatives change. */
  void addArray(Object array, Supplier<String> path) {
    arrays.add(new Found(array, path));
  }

  /** Notes any other object that the method reaches. */
  void addObject(Object object, Supplier<String> path) {
    Class<?> type = object.getClass();
    if (Ancestry.isInJavaBase(type)
        ? object instanceof Buffer || (object instanceof List && !SELF_CONTAINED.contains(type))
        : !libraries.isEmpty() && isOfLibrary(type)) {
      suspects.add(new Found(object, path));
    }
  }

  private boolean isOfLibrary(@Nullable Class<?> type) {
    return type != null
        && (libraries.contains(type.getName())
            || isOfLibrary(type.getSuperclass())
            || Stream.of(type.getInterfaces()).anyMatch(this::isOfLibrary));
  }

  /** Throws {@link IllegalArgumentException} if one of the objects shows one of the arrays. */
  void refuse() {
    if (suspects.isEmpty()) {
      return;
    }
    IdentityHashMap<Object, Found> byIdentity = new IdentityHashMap<>();
    arrays.forEach(array -> byIdentity.putIfAbsent(array.value(), array));
    for (Found suspect : suspects) {
      Optional<Found> shown = hidesItsArray(suspect.value())
          ? arrays.stream()
              .filter(array -> looksLikeViewOf(suspect.value(), array.value()))
              .findFirst()
          : heldBy(suspect.value(), DEPTH)
              .map(byIdentity::get)
              .filter(Objects::nonNull)
              .findFirst();
      if (shown.isPresent()) {
        throw new IllegalArgumentException(
            "%s is a view of %s, so the derivatives of what the method writes there would be lost in compiled code. Use the array directly, or give the view a copy of its own."
                .formatted(suspect.path().get(), shown.get().path().get()));
      }
    }
  }

  private static boolean hidesItsArray(Object view) {
    return view instanceof Buffer buffer
        ? buffer.isReadOnly() && !buffer.isDirect()
        : view instanceof List && Ancestry.isInJavaBase(view.getClass());
  }

  /** What a buffer or a library's object leads to, other than by the fields that the derivative follows. */
  private Stream<Object> heldBy(Object holder, int depth) {
    if (holder instanceof Buffer buffer) {
      return buffer.hasArray() ? Stream.of(buffer.array()) : Stream.empty();
    } else if (holder.getClass().isArray()) {
      boolean hasRows = holder.getClass().getComponentType().isArray();
      Stream<Object> rows =
          hasRows ? Stream.of((Object[]) holder).filter(Objects::nonNull) : Stream.empty();
      return Stream.concat(Stream.of(holder), rows.flatMap(row -> heldBy(row, 0)));
    } else if (depth == 0) {
      return Stream.empty();
    }
    List<String> followed =
        links.in(holder.getClass()).stream().map(Links.Link::name).toList();
    return FIELDS.get(holder.getClass()).stream()
        .filter(field -> !followed.contains(field.getName()))
        .flatMap(field -> Stream.ofNullable(Fields.read(field, holder)))
        .flatMap(held -> heldBy(held, depth - 1));
  }

  /** A view that does not tell its array still has the very elements of some range of it. */
  private static boolean looksLikeViewOf(Object view, Object array) {
    if (view instanceof DoubleBuffer buffer && array instanceof double[] doubles) {
      DoubleBuffer all = buffer.duplicate().clear();
      return anyRange(
          all.limit(),
          doubles.length,
          at -> all.equals(DoubleBuffer.wrap(doubles, at, all.limit())));
    } else if (view instanceof FloatBuffer buffer && array instanceof float[] floats) {
      FloatBuffer all = buffer.duplicate().clear();
      return anyRange(
          all.limit(), floats.length, at -> all.equals(FloatBuffer.wrap(floats, at, all.limit())));
    } else if (view instanceof List<?> list && array instanceof Object[] elements) {
      Object[] all = list.toArray();
      return anyRange(
          all.length,
          elements.length,
          at -> IntStream.range(0, all.length).allMatch(i -> all[i] == elements[at + i]));
    }
    return false;
  }

  private static boolean anyRange(int length, int within, IntPredicate matchesAt) {
    return length > 0 && IntStream.rangeClosed(0, within - length).anyMatch(matchesAt);
  }
}
