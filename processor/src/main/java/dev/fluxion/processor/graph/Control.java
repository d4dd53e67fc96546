package dev.fluxion.processor.graph;

import org.jspecify.annotations.Nullable;

/** The operations that run regions or other functions. */
public sealed interface Control extends Op {
  If IF = new If();
  Throw THROW = new Throw();
  Lock LOCK = new Lock();
  Caught CAUGHT = new Caught();

  /** An operation whose results are what one of its regions yields. */
  sealed interface Choice extends Control {}

  /** Runs the first region if its operand is true, else the second, and gives what that yields. */
  record If() implements Choice {
    @Override
    public String toString() {
      return "if";
    }
  }

  /**
   * Runs its second region while its first yields true. The first writes nothing. See {@link Loop}.
   *
   * @param parallel whether the user marked it {@code @Parallel}
   */
  record While(boolean parallel, Rerun rerun) implements Control {
    public While(boolean parallel) {
      this(parallel, Rerun.NONE);
    }

    @Override
    public String toString() {
      return rerun + (parallel ? "parallel while" : "while");
    }
  }

  /**
   * Counts an {@code int} from its first operand up or down to its second, exclusive. See {@link
   * Loop}.
   *
   * @param parallel whether the user marked it {@code @Parallel}
   * @param team set if its iterations are the workers that share a parallel loop
   */
  record For(int step, boolean parallel, @Nullable Team team, Rerun rerun) implements Control {
    public For(int step, boolean parallel, @Nullable Team team) {
      this(step, parallel, team, Rerun.NONE);
    }

    public static For by(int step) {
      return new For(step, false, null);
    }

    @Override
    public String toString() {
      return rerun + (team != null ? "workers" : parallel ? "parallel for" : "for") + " by " + step;
    }
  }

  /** The identity that pairs the workers of a forward sweep with those of the backward sweep. */
  final class Team {
    private final boolean readsOthersElements;

    public Team(boolean readsOthersElements) {
      this.readsOthersElements = readsOthersElements;
    }

    /** Whether two iterations may read one element of an array that the loop also writes. */
    public boolean readsOthersElements() {
      return readsOthersElements;
    }
  }

  /**
   * Runs its first region, and if that throws, its second, which only takes what was {@link Caught} and
   * yields that and constants. What the first has done by then shows only in memory.
   */
  record Try(Handling handling) implements Choice {
    /** What the code after it does with an exception. */
    public enum Handling {
      /** Tidies up and throws it on, as a {@code finally} does. */
      RETHROWS,
      /** May go on, unless the JVM threw it for a bad index, cast, divisor or null. */
      RECOVERS,
      RECOVERS_FROM_FAULTS
    }

    public boolean recovers() {
      return handling != Handling.RETHROWS;
    }

    @Override
    public String toString() {
      return "try";
    }
  }

  /** Gives the exception that the {@link Try} around it has caught. */
  record Caught() implements Control {
    @Override
    public String toString() {
      return "caught";
    }
  }

  /** Runs its region while holding its operand's monitor. */
  record Lock() implements Choice {
    @Override
    public String toString() {
      return "lock";
    }
  }

  /** A virtual call on its first operand. Linking replaces it by a {@link Call}. */
  record Dispatch(Selector selector) implements Control {
    @Override
    public String toString() {
      return "dispatch " + selector;
    }
  }

  /** Throws its operand. */
  record Throw() implements Control {
    @Override
    public String toString() {
      return "throw";
    }
  }

  /** An operation that runs another function of the program. */
  sealed interface Invocation extends Control {
    Procedure.Id callee();
  }

  /** Calls a function with its operands. */
  record Call(Procedure.Id callee) implements Invocation {
    @Override
    public String toString() {
      return "call";
    }
  }

  /**
   * Calls a function once for each worker. The first operand is the number of workers, and the
   * callee gets the worker's index in its place.
   *
   * @param method the method of the runtime's {@code Workers} that does it
   */
  record Fork(Procedure.Id callee, String method) implements Invocation {
    @Override
    public String toString() {
      return "fork " + method;
    }
  }
}
