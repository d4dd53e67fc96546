package dev.fluxion.runtime;

/**
 * Puts a cache line before a subclass's fields. Worker tapes are neighbours in memory and each
 * writes its own fields on every push, so without this their threads would fight over one line.
 */
abstract class CacheLinePadding {
  // Fills the gap after the object header, where the JVM would otherwise put a subclass's field.
  int gap;

  long pad0;
  long pad1;
  long pad2;
  long pad3;
  long pad4;
  long pad5;
  long pad6;
  long pad7;
}
