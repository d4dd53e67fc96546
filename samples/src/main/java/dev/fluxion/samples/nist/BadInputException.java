package dev.fluxion.samples.nist;

/** A fault in the user's input, whose one-line message is all that the user needs to see. */
final class BadInputException extends Exception {
  private static final long serialVersionUID = 1;

  BadInputException(String message) {
    super(message);
  }
}
