package dev.fluxion.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Counts the arrays and objects that one tape's object stack keeps alive, each once however often it is pushed.
 * That takes a lookup by identity, so it starts only when a stack full of the like would matter to the budget.
 */
final class Ballast {
  /** Up to this part of the budget goes uncounted. */
  private static final int NEGLIGIBLE_PARTS = 16;

  /** How many pushes go by between two looks. A prime, to stay out of step with loops. */
  private static final int STRIDE = 13;

  /** How many pushes are counted after one that matters. */
  private static final int BURST = 64;

  /** Once there are many, one small value in so many stands for the others. Its hash picks it, so always the same. */
  private static final int SMALL_SAMPLE = 32;

  private static final int SMALL_BYTES = 256;
  private static final int MANY = 4096;

  private final Account account;
  private final Deque<Counted> counted = new ArrayDeque<>(1);
  private int burst;

  /** An object, and the first place on the stack that leads to it. The last one of a place has all their bytes. */
  private record Counted(Object object, long position, long bytes) {}

  Ballast(Account account) {
    this.account = account;
  }

  /**
   * Looks at a value that is being pushed.
   *
   * @param peers about how many entries the whole call has pushed for each one on this stack
   * @return how many pushes to let by before the next
   */
  int weigh(@Nullable Object value, long position, double peers) {
    dropFrom(position);
    long guess = Sizes.guess(value);
    Ledger ledger = account.ledger;
    double untilItMatters = ledger.limit() / (peers * guess * NEGLIGIBLE_PARTS) - (position + 1);
    if (ledger.isReporting() || untilItMatters < 0) {
      burst = BURST;
    } else if (burst == 0) {
      return (int) Math.min(STRIDE - 1, untilItMatters);
    }
    burst--;
    int weight = guess < SMALL_BYTES && counted.size() > MANY ? SMALL_SAMPLE : 1;
    if (value != null && (weight == 1 || System.identityHashCode(value) % weight == 0)) {
      long bytes = weight
          * Sizes.ofNew(
              value, part -> ledger.weigh(part) && counted.add(new Counted(part, position, 0)));
      if (bytes > 0) {
        counted.add(new Counted(counted.removeLast().object(), position, bytes));
        account.add(bytes, true);
      }
    }
    return 0;
  }

  /** Forgets what has been popped, now that the stack holds no more than {@code size} entries. */
  void dropFrom(long size) {
    while (!counted.isEmpty() && counted.getLast().position() >= size) {
      Counted popped = counted.removeLast();
      account.ledger.unweigh(popped.object());
      account.add(-popped.bytes(), true);
    }
  }
}
