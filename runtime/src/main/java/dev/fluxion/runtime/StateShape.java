package dev.fluxion.runtime;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which fields lead to the state of a loop whose iterations run again, or hold it. For generated code only. */
public final class StateShape {
  final boolean throughCollections;
  final boolean throughIdentities;

  private final Lookup caller;
  private final Set<String> names = new HashSet<>();

  /** By {@code owner#field}. */
  private final Map<String, String> shadowNames = new HashMap<>();

  private final Map<Class<?>, List<Field>> chosen = new ConcurrentHashMap<>();
  private final Map<Class<?>, List<Field>> references = new ConcurrentHashMap<>();
  private final Map<Class<?>, Map<String, Field>> declared = new ConcurrentHashMap<>();

  /**
   * Describes a walk.
   *
   * @param throughCollections whether it goes into the JDK's collections and maps
   * @param throughIdentities whether it goes from objects to the shadows that the tape keeps for them
   * @param fields each a name, or {@code owner#name=shadowName} where the field of the shadow has another
   */
  public StateShape(
      Lookup caller, boolean throughCollections, boolean throughIdentities, String... fields) {
    this.caller = caller;
    this.throughCollections = throughCollections;
    this.throughIdentities = throughIdentities;
    for (String field : fields) {
      int equals = field.indexOf('=');
      String key = equals < 0 ? field : field.substring(0, equals);
      names.add(key.substring(key.indexOf('#') + 1));
      if (equals >= 0) {
        shadowNames.put(key, field.substring(equals + 1));
      }
    }
  }

  /** The fields that the walk takes in an object of the user's. */
  List<Field> fieldsOf(Object object) {
    return chosen.computeIfAbsent(object.getClass(), type -> {
      boolean captures = names.stream().anyMatch(Captures::isCapture);
      // The JVM names what its own lambdas capture, and javac may leave a capture to the outer
      // instance.
      return instanceFields(type)
          .filter(field -> type.isHidden()
              || names.contains(field.getName())
              || shadowNames.containsValue(field.getName())
              || (captures && field.isSynthetic()))
          .map(this::opened)
          .toList();
    });
  }

  /** Those of them that hold references. */
  List<Field> referencesOf(Object object) {
    return references.computeIfAbsent(
        object.getClass(),
        type -> fieldsOf(object).stream()
            .filter(field -> !field.getType().isPrimitive())
            .toList());
  }

  /** Every field of a shadow, by name. */
  Map<String, Field> allFieldsOf(Object shadow) {
    return declared.computeIfAbsent(
        shadow.getClass(),
        type -> instanceFields(type).collect(Collectors.toMap(Field::getName, this::opened)));
  }

  /** The field of a shadow that has the derivative of one of the user's fields. */
  @Nullable
  Field counterpart(Field field, Object shadow) {
    String name = field.getName();
    return allFieldsOf(shadow)
        .get(
            shadowNames.isEmpty()
                ? name
                : shadowNames.getOrDefault(field.getDeclaringClass().getName() + "#" + name, name));
  }

  private static Stream<Field> instanceFields(Class<?> type) {
    return Ancestry.instanceFields(type, Ancestry::isInPlatform);
  }

  private Field opened(Field field) {
    return Members.opened(caller, field);
  }
}
