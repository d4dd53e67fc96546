package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Type;

/** A mutable variable, which stands for values whose lives do not overlap. Equal by identity. */
public final class Variable {
  private final Type type;
  private final String name;
  private final boolean assignedOnce;

  Variable(Type type, String name, boolean assignedOnce) {
    this.type = type;
    this.name = name;
    this.assignedOnce = assignedOnce;
  }

  public Type type() {
    return type;
  }

  /** What it would like to be called, or the empty string. */
  public String name() {
    return name;
  }

  boolean isAssignedOnce() {
    return assignedOnce;
  }
}
