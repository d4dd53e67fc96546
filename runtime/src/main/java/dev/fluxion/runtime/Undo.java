package dev.fluxion.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Remembers the state of some arguments, and puts back whatever has changed in them. */
final class Undo {
  private final List<Step> steps = new ArrayList<>();

  private interface Step {
    void run() throws Throwable;
  }

  /** Goes into objects only with the lookup of a class that may. */
  void remember(@Nullable Object root, @Nullable Lookup caller) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<@Nullable Object[]> pending = new ArrayDeque<>();
    pending.add(new Object[] {root});
    try {
      while (!pending.isEmpty()) {
        for (Object value : pending.remove()) {
          if (value != null && (caller != null || value.getClass().isArray()) && seen.add(value)) {
            pending.add(caller == null || value.getClass().isArray() ? array(value) : object(value, caller));
          }
        }
      }
    } catch (Throwable failure) {
      throw Members.rethrow(failure);
    }
  }

  void restore() {
    try {
      for (Step step : steps) {
        step.run();
      }
    } catch (Throwable failure) {
      throw Members.rethrow(failure);
    }
  }

  /** This and the methods below give what a value refers to. */
  private @Nullable Object[] array(Object array) {
    int length = Rows.length(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    steps.add(() -> System.arraycopy(copy, 0, array, 0, length));
    return copy instanceof Object[] elements ? elements : new Object[0];
  }

  private @Nullable Object[] object(Object value, Lookup caller) throws Throwable {
    if (!Links.isInJdk(value.getClass())) {
      return fields(value, caller);
    } else if (value instanceof Collection<?> collection) {
      return elements(collection);
    } else if (value instanceof Map<?, ?> map) {
      return entries(map);
    }
    return value instanceof Optional<?> optional ? optional.stream().toArray() : new Object[0];
  }

  private @Nullable Object[] fields(Object object, Lookup caller) throws Throwable {
    List<@Nullable Object> contents = new ArrayList<>();
    for (Class<?> owner = object.getClass(); owner != null && !Links.isInJdk(owner); owner = owner.getSuperclass()) {
      Lookup inside;
      try {
        inside = MethodHandles.privateLookupIn(owner, caller);
      } catch (IllegalAccessException closed) {
        // What a module keeps from the generated class is no input.
        break;
      }
      for (Field field : owner.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          Object content = inside.unreflectGetter(field).invoke(object);
          contents.add(content);
          if (!Modifier.isFinal(field.getModifiers())) {
            MethodHandle setter = inside.unreflectSetter(field);
            steps.add(() -> setter.invoke(object, content));
          }
        }
      }
    }
    return contents.toArray();
  }

  private <E> @Nullable Object[] elements(Collection<E> collection) {
    List<E> before = new ArrayList<>(collection);
    steps.add(() -> {
      if (areSame(before, collection)) {
        return;
      } else if (collection instanceof List<E> list && list.size() == before.size()) {
        Collections.copy(list, before);
      } else {
        collection.clear();
        collection.addAll(before);
      }
    });
    return before.toArray();
  }

  private <K, V> @Nullable Object[] entries(Map<K, V> map) {
    List<K> keys = new ArrayList<>(map.keySet());
    List<V> values = new ArrayList<>(map.values());
    steps.add(() -> {
      if (!areSame(keys, map.keySet()) || !areSame(values, map.values())) {
        map.clear();
        for (int i = 0; i < keys.size(); i++) {
          map.put(keys.get(i), values.get(i));
        }
      }
    });
    return values.toArray();
  }

  /** An unchanged collection is left alone, as it may be unmodifiable. */
  private static boolean areSame(List<?> before, Collection<?> now) {
    int i = 0;
    for (Object element : now) {
      if (i == before.size() || !isSame(before.get(i++), element)) {
        return false;
      }
    }
    return i == before.size();
  }

  private static boolean isSame(@Nullable Object a, @Nullable Object b) {
    return a == b || (a instanceof Number && Objects.equals(a, b));
  }
}
