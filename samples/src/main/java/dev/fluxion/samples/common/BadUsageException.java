package dev.fluxion.samples.common;

/** A fault in a command's arguments, whose one-line message is followed by the usage. */
public final class BadUsageException extends Exception {
  private static final long serialVersionUID = 1;

  public BadUsageException(String message) {
    super(message);
  }
}
