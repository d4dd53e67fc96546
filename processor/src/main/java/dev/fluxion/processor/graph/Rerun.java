package dev.fluxion.processor.graph;

import java.util.Locale;

/**
 * What a loop has to do with running iterations again.
 *
 * @param snapshots the most states that a checkpointed loop keeps, or 0 for the default
 */
public record Rerun(Stage stage, int snapshots) {
  public static final Rerun NONE = new Rerun(Stage.NONE, 0);
  public static final Rerun REWIND = new Rerun(Stage.REWIND, 0);
  public static final Rerun FIXED_POINT = new Rerun(Stage.FIXED_POINT, 0);
  public static final Rerun SOLVE = new Rerun(Stage.SOLVE, 0);
  public static final Rerun SETTLE = new Rerun(Stage.SETTLE, 0);

  /** The user's two marks, each followed by the loops that it becomes. */
  public enum Stage {
    NONE,
    CHECKPOINT,
    /** Belongs in the backward sweep as a whole. Each iteration records a step and reverses it. */
    REWIND,
    FIXED_POINT,
    /** The user's iterations, which reverse mode need not record. */
    SOLVE,
    /** The iterations at the solution. Reverse mode repeats the backward sweep of the last. */
    SETTLE
  }

  public static Rerun checkpoint(int snapshots) {
    return new Rerun(Stage.CHECKPOINT, snapshots);
  }

  /** What goes in front of a loop's name. */
  @Override
  public String toString() {
    return stage == Stage.NONE ? "" : stage.name().toLowerCase(Locale.ROOT) + " ";
  }
}
