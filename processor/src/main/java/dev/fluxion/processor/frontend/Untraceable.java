package dev.fluxion.processor.frontend;

/** Gives up on tracing one body, which then counts as foreign code. */
final class Untraceable extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Takes what error messages call the reason. */
  Untraceable(String what) {
    super(what, null, false, false);
  }
}
