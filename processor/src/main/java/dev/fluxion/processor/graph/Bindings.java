package dev.fluxion.processor.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Mutable variables over SSA values: each key is bound to its current value, and a branch merges
 * what its arms changed. An unbound key counts as zero.
 */
public final class Bindings<K> {
  private final Map<K, Value> current = new HashMap<>();
  private final Deque<Map<K, Optional<Value>>> undoLogs = new ArrayDeque<>();
  private final Function<K, String> names;

  public Bindings(Function<K, String> names) {
    this.names = names;
  }

  public Optional<Value> find(K key) {
    return Optional.ofNullable(current.get(key));
  }

  public Value get(K key, Type type) {
    return find(key).orElseGet(() -> Value.zero(type));
  }

  public void set(K key, Value value) {
    log(key);
    current.put(key, value);
  }

  public void remove(K key) {
    log(key);
    current.remove(key);
  }

  private void log(K key) {
    if (!undoLogs.isEmpty()) {
      undoLogs.element().putIfAbsent(key, find(key));
    }
  }

  /** Runs an action, undoes its changes, and gives the keys that it left bound anew. */
  public Map<K, Value> tentatively(Runnable action) {
    undoLogs.push(new LinkedHashMap<>());
    action.run();
    Map<K, Value> changes = new LinkedHashMap<>();
    undoLogs.pop().forEach((key, before) -> {
      find(key).ifPresent(after -> changes.put(key, after));
      before.ifPresentOrElse(value -> current.put(key, value), () -> current.remove(key));
    });
    return changes;
  }

  /** Builds a branch, and binds each key that either arm changed to one of its results. */
  public void branch(Builder builder, Value condition, Runnable then, Runnable otherwise) {
    Map<K, Value> thenChanges = new LinkedHashMap<>();
    Map<K, Value> elseChanges = new LinkedHashMap<>();
    List<Node> thenNodes = builder.collect(() -> thenChanges.putAll(tentatively(then)));
    List<Node> elseNodes = builder.collect(() -> elseChanges.putAll(tentatively(otherwise)));

    Map<K, Value> changed = new LinkedHashMap<>(thenChanges);
    changed.putAll(elseChanges);
    List<Value> thenYields = new ArrayList<>();
    List<Value> elseYields = new ArrayList<>();
    List<Value> results = new ArrayList<>();
    changed.forEach((key, sample) -> {
      Value before = get(key, sample.type());
      thenYields.add(thenChanges.getOrDefault(key, before));
      elseYields.add(elseChanges.getOrDefault(key, before));
      Value result = Value.named(sample.type(), names.apply(key));
      results.add(result);
      set(key, result);
    });
    builder.branch(
        condition, new Region(thenNodes, thenYields), new Region(elseNodes, elseYields), results);
  }
}
