package dev.fluxion.processor.graph;

import org.jspecify.annotations.Nullable;

/** The operations that run regions or other functions. */
public sealed interface Control extends Op {
  If IF = new If();
  Throw THROW = new Throw();

  /** Runs the first region if its operand is true, else the second, and gives what that yields. */
  record If() implements Control {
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
  record While(boolean parallel) implements Control {
    @Override
    public String toString() {
      return parallel ? "parallel while" : "while";
    }
  }

  /**
   * Counts an {@code int} from its first operand up or down to its second, exclusive. See {@link
   * Loop}.
   *
   * @param parallel whether the user marked it {@code @Parallel}
   * @param team set if its iterations are the workers that share a parallel loop
   */
  record For(int step, boolean parallel, @Nullable Team team) implements Control {
    public static For by(int step) {
      return new For(step, false, null);
    }

    @Override
    public String toString() {
      return (team != null ? "workers" : parallel ? "parallel for" : "for") + " by " + step;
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

  /** Throws its operand, which ends the whole call: the graph has nothing that catches. */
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
