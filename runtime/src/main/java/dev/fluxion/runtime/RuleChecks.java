package dev.fluxion.runtime;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that throw {@link RuleException} if a call is not one that its rule covers. For generated code only. */
public final class RuleChecks {
  /** For each class of receiver, the methods that it is known to inherit. */
  private static final ClassValue<Set<List<String>>> INHERITED = new ClassValue<>() {
    @Override
    protected Set<List<String>> computeValue(Class<?> type) {
      return ConcurrentHashMap.newKeySet();
    }
  };

  private RuleChecks() {}

  /** Checks that a target has not written its copy of an array. */
  public static void requireUnchanged(@Nullable Object array, @Nullable Object copy, String name) {
    if (!Objects.deepEquals(array, copy)) {
      throw new RuleException(name
          + " was written, but a rule covers that only for a void method. Wrap the method in a"
          + " void one, and give that the rule.");
    }
  }

  /** Checks that two arrays share no row. */
  public static void requireDistinct(
      @Nullable Object a, String aName, @Nullable Object b, String bName) {
    if (Aliases.shared(a, b) != null) {
      throw new RuleException(aName + " and " + bName
          + " are the same array, or share a row, which a rule does not cover. Copy one.");
    }
  }

  /** Checks that no row appears twice in an array. */
  public static void requireDistinctRows(@Nullable Object array, String name) {
    if (Aliases.repeated(array) != null) {
      throw new RuleException(
          name + " has a row twice, which a rule does not cover. Copy the row.");
    }
  }

  /** Checks that what a rule gives has the shape of its array. */
  public static void requireShape(
      @Nullable Object derivative, String name, @Nullable Object array, String arrayName) {
    if (derivative == null) {
      throw new RuleException(name + " is null");
    }
    try {
      Arguments.requireShape(derivative, name, array, arrayName);
    } catch (IllegalArgumentException mismatch) {
      throw new RuleException(mismatch.getMessage());
    }
  }

  /**
   * Checks that a virtual call runs the body that a rule is for.
   *
   * @param method a name and the descriptors of parameters, such as {@code at(D)}
   */
  public static void requireNotOverridden(@Nullable Object receiver, String owner, String method) {
    List<String> key = List.of(owner, method);
    if (receiver == null || INHERITED.get(receiver.getClass()).contains(key)) {
      return;
    }
    String declarer = declarer(receiver.getClass(), method);
    if (!declarer.equals(owner)) {
      throw new RuleException(
          "%s overrides %s.%s, so the rule for that method does not apply. Compile the class together with the @Differentiable method, or call it as its own type and give it a rule."
              .formatted(declarer, owner, method.substring(0, method.indexOf('('))));
    }
    INHERITED.get(receiver.getClass()).add(key);
  }

  /** The nearest class that declares a method, or else the interface whose default is inherited. */
  private static String declarer(Class<?> type, String method) {
    Stream<Method> inClasses = Stream.<Class<?>>iterate(
            type, Objects::nonNull, Class::getSuperclass)
        .flatMap(c -> Stream.of(c.getDeclaredMethods()));
    return Stream.concat(inClasses, Stream.of(type.getMethods()))
        .filter(m -> (m.getName()
                + MethodType.methodType(void.class, m.getParameterTypes()).descriptorString())
            .equals(method + "V"))
        .findFirst()
        .map(m -> m.getDeclaringClass().getName())
        .orElse(type.getName());
  }
}
