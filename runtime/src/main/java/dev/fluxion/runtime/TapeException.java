package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when a call cannot keep what its backward sweep needs: its {@link TapeBudget}, the heap or the disk
 * is full. No {@code catch} inside the differentiated method sees it.
 */
public final class TapeException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  TapeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
