package dev.fluxion.runtime;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks on the arguments of a generated method, which name them. For generated code only. */
public final class Arguments {
  /** The names and parameter descriptors of the instance methods that a class declares. */
  private static final ClassValue<Set<String>> DECLARED = new ClassValue<>() {
    @Override
    protected Set<String> computeValue(Class<?> type) {
      return Stream.of(type.getDeclaredMethods())
          .filter(method -> !method.isBridge() || overloads(method))
          .map(method -> Stream.of(method.getParameterTypes())
              .map(Class::descriptorString)
              .collect(Collectors.joining("", method.getName() + "(", ")")))
          .collect(Collectors.toUnmodifiableSet());
    }
  };

  private Arguments() {}

  /** Tells the bridge to an override from one that only makes an inherited method public. */
  private static boolean overloads(Method bridge) {
    return Stream.of(bridge.getDeclaringClass().getDeclaredMethods())
        .anyMatch(method -> !method.isBridge() && method.getName().equals(bridge.getName()));
  }

  /**
   * Refuses a receiver whose class overrides a method of {@code owner}.
   *
   * @param method its name and the descriptors of its parameters, as in {@code rate(D)}
   */
  public static void requireInherited(Object receiver, Class<?> owner, String method) {
    Class<?> type = receiver.getClass();
    for (; type != owner && type != null; type = type.getSuperclass()) {
      if (DECLARED.get(type).contains(method)) {
        throw Classes.unknown(
            receiver, owner.getSimpleName() + "." + method.substring(0, method.indexOf('(')));
      }
    }
  }

  /** Throws {@link NullPointerException} if {@code value} is null. */
  public static void requireNonNull(@Nullable Object value, String name) {
    if (value == null) {
      throw new NullPointerException(name + " must not be null");
    }
  }

  /**
   * Checks that a buffer of derivatives has the shape of its array, null rows included.
   *
   * @throws NullPointerException if the buffer is null
   * @throws IllegalArgumentException if the shapes differ
   */
  public static void requireShape(
      @Nullable Object buffer, String bufferName, @Nullable Object array, String arrayName) {
    requireNonNull(buffer, bufferName);
    Misfit.refuse(Misfit.ofArrays(array, buffer, false), bufferName, arrayName);
  }

  /** Checks that an object's tangent is null if the object is, and only then. */
  public static void requireTangent(
      @Nullable Object tangent, String tangentName, @Nullable Object value, String valueName) {
    if (value != null) {
      requireNonNull(tangent, tangentName);
    }
    Misfit.refuse(Misfit.ofNulls(value, tangent, false), tangentName, valueName);
  }

  /**
   * Throws {@link IllegalArgumentException} if two arguments, of any ranks, share an array at any
   * level. Null and empty arrays do not count.
   */
  public static void requireDistinct(
      @Nullable Object a, String aName, @Nullable Object b, String bName) {
    Object shared = Aliases.shared(a, b);
    if (shared != null) {
      throw same(
          aName + Aliases.pathsTo(shared, a).get(0),
          bName + Aliases.pathsTo(shared, b).get(0),
          shared);
    }
  }

  /**
   * Throws {@link IllegalArgumentException} if a row appears twice in {@code array}, at any level.
   * Null and empty rows do not count.
   */
  public static void requireDistinctRows(@Nullable Object array, String name) {
    Object repeated = Aliases.repeated(array);
    if (repeated != null) {
      List<String> paths = Aliases.pathsTo(repeated, array);
      throw same(name + paths.get(0), name + paths.get(1), repeated);
    }
  }

  /** The refusal of two places that hold one array or object. */
  static IllegalArgumentException same(String first, String second, Object shared) {
    return new IllegalArgumentException(
        "%s and %s are the same %s, but must be distinct. Pass a copy of one."
            .formatted(first, second, shared.getClass().isArray() ? "array" : "object"));
  }
}
