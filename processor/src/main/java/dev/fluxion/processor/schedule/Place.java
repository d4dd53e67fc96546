package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Origin;
import org.jspecify.annotations.Nullable;

/**
 * The user's line for which a statement puts something on the tape.
 *
 * @param loop the outermost loop around it in its method
 * @param checkpoints whether it is a checkpointed loop, which keeps snapshots and a log
 */
public record Place(Origin.Line line, Origin.@Nullable Line loop, boolean checkpoints) {
  Place(Origin.Line line, Origin.@Nullable Line loop) {
    this(line, loop, false);
  }
}
