package dev.fluxion.processor.diagnostic;

import java.util.Collection;
import java.util.List;

/** Gives up on one method. The others of its class are still checked. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Problem> problems;

  public Refusal(Collection<Problem> problems) {
    super(null, null, false, false);
    this.problems = List.copyOf(problems);
  }

  public Refusal(Problem problem) {
    this(List.of(problem));
  }

  public static void throwIfAny(Collection<Problem> problems) {
    if (!problems.isEmpty()) {
      throw new Refusal(problems);
    }
  }

  public List<Problem> problems() {
    return problems;
  }
}
