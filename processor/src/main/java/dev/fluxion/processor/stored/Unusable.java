package dev.fluxion.processor.stored;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Origin;

/** Why what a library stores cannot be used. It is an error only if a derivative needs it. */
public final class Unusable extends Exception {
  private static final long serialVersionUID = 1;

  private final Message kind;

  Unusable(Message kind, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  /** The reason completes "what its library stores". */
  public static Unusable because(String reason) {
    return new Unusable(Message.STORED_SOURCE, reason);
  }

  /** The reason completes "the file in its sources jar". */
  public static Unusable inSourcesJar(String reason) {
    return new Unusable(Message.LIBRARY_SOURCE, reason);
  }

  /** For a sources jar that is not that of the class files. */
  public static Unusable mismatch(String difference) {
    return new Unusable(Message.SOURCES_MISMATCH, difference);
  }

  static Unusable damaged() {
    return because("is damaged");
  }

  public boolean isMismatch() {
    return kind == Message.SOURCES_MISMATCH;
  }

  /** The error for a call of {@code method}. */
  public Problem at(Origin origin, String method) {
    return kind.at(origin, method, String.valueOf(getMessage()));
  }
}
