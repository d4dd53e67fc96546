package dev.fluxion.processor.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;

/** Finds the least sets of integers that satisfy inclusions, some of which depend on members. */
final class SetConstraints {
  private final Deque<Cell> changed = new ArrayDeque<>();

  /** Most inclusions add nothing, so finding that out makes no garbage. */
  private final BitSet added = new BitSet();

  /** One unknown set. */
  static final class Cell {
    final BitSet members = new BitSet(0);
    private final List<Cell> supersets = new ArrayList<>(0);
    private final List<IntConsumer> triggers = new ArrayList<>(0);
    private BitSet unseen = new BitSet(0);

    /** Runs an action on each member, now or during {@link #solve}. */
    void forEachMember(IntConsumer trigger) {
      triggers.add(trigger);
      BitSet seen = (BitSet) members.clone();
      seen.andNot(unseen);
      seen.stream().forEach(trigger);
    }
  }

  void add(Cell cell, int member) {
    if (!cell.members.get(member)) {
      if (cell.unseen.isEmpty()) {
        changed.add(cell);
      }
      cell.members.set(member);
      cell.unseen.set(member);
    }
  }

  void flow(Cell from, Cell to) {
    from.supersets.add(to);
    addAll(to, from.members);
  }

  private void addAll(Cell cell, BitSet members) {
    added.clear();
    added.or(members);
    added.andNot(cell.members);
    if (!added.isEmpty()) {
      if (cell.unseen.isEmpty()) {
        changed.add(cell);
      }
      cell.members.or(added);
      cell.unseen.or(added);
    }
  }

  void solve() {
    while (!changed.isEmpty()) {
      Cell cell = changed.remove();
      BitSet news = cell.unseen;
      cell.unseen = new BitSet(0);
      List.copyOf(cell.triggers).forEach(trigger -> news.stream().forEach(trigger));
      cell.supersets.forEach(superset -> addAll(superset, news));
    }
  }
}
