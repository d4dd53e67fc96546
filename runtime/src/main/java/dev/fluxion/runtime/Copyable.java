package dev.fluxion.runtime;

/** Something on a tape that refers to arrays and shadows, and of which a pullback needs a copy. */
interface Copyable {
  Object copy(Copier copier);
}
