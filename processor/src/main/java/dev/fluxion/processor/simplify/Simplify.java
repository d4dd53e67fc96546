package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.Program;

/** The clean-up that follows most passes: {@link Fold}, and then {@link DeadCode}. */
public final class Simplify {
  private Simplify() {}

  public static Program run(Program program) {
    return DeadCode.run(Fold.run(program));
  }
}
