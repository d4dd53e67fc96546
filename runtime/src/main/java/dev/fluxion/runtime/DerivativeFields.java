package dev.fluxion.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes apart and makes the objects within a derivative, which are records or of generated classes. */
final class DerivativeFields {
  private final Lookup caller;
  private final Map<Class<?>, List<Field>> fields = new HashMap<>();
  private final Map<Class<?>, MethodHandle> constructors = new HashMap<>();

  /** Takes the rights of the generated class. */
  DerivativeFields(Lookup caller) {
    this.caller = caller;
  }

  String name(Class<?> type, int index) {
    return fieldsOf(type).get(index).getName();
  }

  @Nullable
  Object[] read(Object derivative) {
    List<Field> all = fieldsOf(derivative.getClass());
    @Nullable Object[] values = new Object[all.size()];
    Arrays.setAll(values, i -> Fields.read(all.get(i), derivative));
    return values;
  }

  /** Takes an instance of a generated class. */
  void write(Object derivative, @Nullable Object[] values) {
    List<Field> all = fieldsOf(derivative.getClass());
    for (int i = 0; i < values.length; i++) {
      Fields.write(all.get(i), derivative, values[i]);
    }
  }

  /** A record takes its components, and a generated class nothing. */
  Object construct(Class<?> type, @Nullable Object... components) {
    MethodHandle constructor = constructors.computeIfAbsent(type, this::constructorOf);
    try {
      return constructor.invokeWithArguments(components);
    } catch (Throwable failure) {
      throw Members.rethrow(failure);
    }
  }

  private MethodHandle constructorOf(Class<?> type) {
    MethodType canonical = MethodType.methodType(
        void.class, components(type).map(RecordComponent::getType).toArray(Class<?>[]::new));
    return Members.constructor(
        caller,
        type.getName(),
        canonical.toMethodDescriptorString(),
        canonical.changeReturnType(type));
  }

  private List<Field> fieldsOf(Class<?> type) {
    return fields.computeIfAbsent(type, unused -> {
      List<String> order = components(type).map(RecordComponent::getName).toList();
      return Stream.of(type.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .sorted(Comparator.comparing(field -> order.indexOf(field.getName())))
          .map(field -> Members.opened(caller, field))
          .toList();
    });
  }

  private static Stream<RecordComponent> components(Class<?> type) {
    return type.isRecord() ? Stream.of(type.getRecordComponents()) : Stream.empty();
  }
}
