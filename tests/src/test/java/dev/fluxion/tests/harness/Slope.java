package dev.fluxion.tests.harness;

/** What finite differences found at a point. */
public enum Slope {
  /** The inputs move the outputs. */
  NONZERO,
  /** The method is constant here, which tests little. */
  ZERO,
  /** Two step sizes disagree, so a kink is near and finite differences prove nothing. */
  KINK,
  /** The method itself overflows here, so there is no derivative to check. */
  OVERFLOW
}
