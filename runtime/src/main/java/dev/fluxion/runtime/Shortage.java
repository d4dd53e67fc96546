package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The words for a call that has run out of room.
 *
 * @param problem what happened
 * @param otherRemedy what helps besides an annotation
 */
record Shortage(String problem, String otherRemedy) {
  private static final String RAISE =
      "raise the budget with -D%s or TapeBudget".formatted(BudgetProperties.SIZE);
  private static final String RAISE_OR_SPILL =
      "%s, or let the tape spill to disk with -D%s=true".formatted(RAISE, BudgetProperties.SPILL);

  static Shortage overBudget(long limit) {
    return new Shortage(
        "The tape has outgrown its budget of " + Sizes.describe(limit), RAISE_OR_SPILL);
  }

  static Shortage cannotSpill(long limit) {
    return new Shortage(
        "The arrays, objects and snapshots that the tape keeps cannot spill, and have outgrown its budget of "
            + Sizes.describe(limit),
        RAISE);
  }

  static Shortage noRoomForCopy(long limit) {
    return new Shortage(
        "A pullback keeps a copy of the tape, and the two would outgrow the budget of "
            + Sizes.describe(limit),
        RAISE_OR_SPILL);
  }

  static Shortage heapFull(long held) {
    return new Shortage(
        "The heap has no room for a tape of " + Sizes.describe(held),
        "raise -Xmx, or set a lower -D%s and -D%s=true"
            .formatted(BudgetProperties.SIZE, BudgetProperties.SPILL));
  }

  String explain(Tally.@Nullable Share largest) {
    if (largest == null) {
      return "%s. To go on, %s.".formatted(problem, otherRemedy);
    }
    Site site = largest.site();
    String annotation = site.isCheckpointed()
        ? "Give its @Checkpoint fewer snapshots, or a smaller state. It also logs what it cannot compute again, such as"
            + " random draws and what compiled code gives"
        : site.loop() == null
            ? "Put @Checkpoint on a method that leads there, so that its call is recomputed"
            : "Put @Checkpoint on the variable of the for loop at %s, or @FixedPoint if that loop converges to a solution"
                .formatted(site.loop());
    return "%s. %s recorded most, about %s. %s. Or %s."
        .formatted(problem, site.line(), Sizes.describe(largest.bytes()), annotation, otherRemedy);
  }
}
