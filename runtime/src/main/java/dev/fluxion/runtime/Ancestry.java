package dev.fluxion.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where a user's class meets the JDK among its superclasses, and the fields on the way there. */
final class Ancestry {
  private Ancestry() {}

  /** Whether a class is in {@code java.base}, which has the collections that are known to keep boxes as they are. */
  static boolean isInJavaBase(Class<?> type) {
    return type.getModule() == Object.class.getModule();
  }

  /** Whether a class is in any of the modules that the JVM's own loaders define. */
  static boolean isInPlatform(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
  }

  /** The instance fields of a class and its superclasses, up to one that is {@code excluded}. It is lazy. */
  static Stream<Field> instanceFields(Class<?> type, Predicate<Class<?>> excluded) {
    return Stream.<Class<?>>iterate(
            type, owner -> owner != null && !excluded.test(owner), Class::getSuperclass)
        .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  /** All instance fields of a class, as far up its superclasses as their types can be loaded. */
  static List<Field> loadableFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      instanceFields(type, owner -> false).forEachOrdered(fields::add);
    } catch (LinkageError missingType) {
      // A class works without the types of fields that it never uses. Those found so far must do.
    }
    return fields;
  }
}
