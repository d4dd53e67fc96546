package dev.fluxion.tests.random;

/** What code may call. A body calls only what ranks below it, so no stored function can reach itself. */
enum Calls {
  /** For the methods of {@link Classes}. */
  NONE,
  /** For the bodies of functions and curves. */
  METHODS,
  /** Also functions, curves and helpers. */
  ALL;

  boolean allows(Calls needed) {
    return compareTo(needed) >= 0;
  }
}
