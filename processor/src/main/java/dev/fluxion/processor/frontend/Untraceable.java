package dev.fluxion.processor.frontend;

import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Gives up on tracing one body, which then counts as foreign code. */
final class Untraceable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable ExecutableElement culprit;

  /** Takes what error messages call the reason. */
  Untraceable(String what) {
    this(what, null);
  }

  Untraceable(String what, @Nullable ExecutableElement culprit) {
    super(what, null, false, false);
    this.culprit = culprit;
  }

  /** The method at fault, which may be a constructor that the body calls in line. */
  Optional<ExecutableElement> culprit() {
    return Optional.ofNullable(culprit);
  }
}
