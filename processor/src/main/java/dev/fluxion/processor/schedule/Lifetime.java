package dev.fluxion.processor.schedule;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The points in a method, as closed ranges, at which a variable holds something that is needed. */
final class Lifetime {
  private final NavigableMap<Integer, Integer> ranges = new TreeMap<>();

  void add(int from, int to) {
    int start = from;
    int end = to;
    for (Map.Entry<Integer, Integer> met = ranges.floorEntry(end);
        met != null && met.getValue() >= start;
        met = ranges.floorEntry(end)) {
      start = Math.min(start, met.getKey());
      end = Math.max(end, met.getValue());
      ranges.remove(met.getKey());
    }
    ranges.put(start, end);
  }

  void addAll(Lifetime other) {
    other.ranges.forEach(this::add);
  }

  int size() {
    return ranges.size();
  }

  /** Takes time in proportion to the other's size. */
  boolean overlaps(Lifetime other) {
    return other.ranges.entrySet().stream().anyMatch(range -> {
      Map.Entry<Integer, Integer> before = ranges.floorEntry(range.getValue());
      return before != null && before.getValue() >= range.getKey();
    });
  }
}
