package dev.fluxion.processor.graph;

/** The operations that steer a loop whose iterations run again. See {@link Rerun}. */
public sealed interface Steering extends Op {
  /** The runtime object that steers a checkpointed loop. */
  Type CHECKPOINTS = ObjectType.runtime("Checkpoints");

  /**
   * Calls a method of a runtime object, which is the first operand.
   *
   * @param inner whether it belongs to a derivative that is now being differentiated, and so to the values
   */
  record Cue(String method, boolean takesTape, boolean inner) implements Steering {
    /** Starts a watch on a part of the loop's state. Linearising adds that part's derivative. */
    public static final Cue WATCH_STATE = of("watchState");

    /** The same, once it has the derivative as its last operand. */
    public static final Cue WATCH_PAIR = of("watch");

    public static final Cue GOES_ON = onTape("goesOn");

    /** Takes the place of {@link #GOES_ON} in the backward sweep. */
    public static final Cue GOES_BACK = onTape("goesBack");

    public static Cue of(String method) {
      return new Cue(method, false, false);
    }

    public static Cue onTape(String method) {
      return new Cue(method, true, false);
    }

    public Cue asInner() {
      return new Cue(method, takesTape, true);
    }

    @Override
    public String toString() {
      return "cue " + method;
    }
  }

  /** Makes such an object, by a static method of its class that takes the tape and the operands. */
  record Open(String method) implements Steering {
    /** A fixed point's run in forward mode, which the other modes replace by theirs. */
    public static final Open FORWARD = new Open("forward");

    /** The same in a derivative that is being differentiated. */
    public static final Open INNER = new Open("nested");

    @Override
    public String toString() {
      return "open " + method;
    }
  }

  /** Pairs the nodes that write one kind of entry of a logbook with those that read it. */
  final class Channel {}

  /** Writes its second operand in the logbook that is its first. */
  record Keep(Channel channel) implements Steering {
    @Override
    public String toString() {
      return "keep";
    }
  }

  /** Reads the next entry of a logbook. */
  record Take(Channel channel) implements Steering {
    @Override
    public String toString() {
      return "take";
    }
  }

  /** Gives its first operand, with the derivative of its second. */
  record Splice() implements Steering {
    public static final Splice OP = new Splice();

    @Override
    public String toString() {
      return "splice";
    }
  }

  /**
   * Gives its first operand, a condition that an iteration at the solution decides otherwise. The second
   * is the number of the exit that the loop has taken, or zero.
   *
   * @param segment the number of the exit that precedes what it guards, or {@link #EXIT} if it guards an exit
   */
  record Guard(int segment) implements Steering {
    public static final int EXIT = -1;

    @Override
    public String toString() {
      return "guard " + segment;
    }
  }

  /** Whether it does more than hand on its first operand. */
  default boolean hasEffect() {
    return !(this instanceof Guard || this instanceof Splice);
  }
}
