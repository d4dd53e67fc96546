package dev.fluxion.processor.graph;

/** Why a node is in the graph. */
public enum Role {
  /** The user wrote it, so an exception that it throws is part of the method's behaviour. */
  PRIMAL,
  /** The compiler added it, at a place where it cannot throw. */
  DERIVED,
  /** Derived, and linear in the tangents or adjoints. Transposition reverses exactly these. */
  LINEAR
}
