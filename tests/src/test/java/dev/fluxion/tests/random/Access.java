package dev.fluxion.tests.random;

/** What generated statements may do to a variable. */
enum Access {
  READ,
  /** May be pointed at another array, but not written through, as it may refer to the static table. */
  REBIND,
  WRITE,
  /** Also whole rows may be replaced, because it cannot be one of the caller's matrices. */
  OWN;

  boolean allows(Access needed) {
    return compareTo(needed) >= 0;
  }
}
