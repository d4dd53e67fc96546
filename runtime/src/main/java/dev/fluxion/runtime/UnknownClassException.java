package dev.fluxion.runtime;

/**
 * Thrown when a derivative would pass through an object whose class was not known when the derivative
 * was generated. No {@code catch} inside the differentiated method sees it.
 */
public final class UnknownClassException extends UnsupportedOperationException {
  private static final long serialVersionUID = 1;

  UnknownClassException(String message) {
    super(message);
  }
}
