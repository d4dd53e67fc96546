package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/** A call that its rule does not cover. Differentiated code cannot catch it, as the original would not have thrown. */
public final class RuleException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  RuleException(@Nullable String message) {
    super(message);
  }
}
