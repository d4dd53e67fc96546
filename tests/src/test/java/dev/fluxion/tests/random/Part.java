package dev.fluxion.tests.random;

import java.util.Optional;

/**
 * One step from an object to a value that it holds or computes. In the templates, {@code $it} is the object,
 * {@code $index} an index, {@code $name} a new name, {@code $real} a number, {@code $other} any value of the
 * part's shape, and {@code $value} what is stored.
 */
record Part(Shape shape, String read, Optional<String> write, Calls calls, Risk risk) {
  enum Risk {
    NONE,
    MUTATES,
    THROWS
  }

  static Part readable(Shape shape, String read) {
    return new Part(shape, read, Optional.empty(), Calls.NONE, Risk.NONE);
  }

  static Part variable(Shape shape, String read) {
    return property(shape, read, read + " = $value");
  }

  static Part property(Shape shape, String read, String write) {
    return new Part(shape, read, Optional.of(write), Calls.NONE, Risk.NONE);
  }

  static Part call(String read, Calls calls, Risk risk) {
    return new Part(Shape.REAL, read, Optional.empty(), calls, risk);
  }

  static Part failing(Shape shape, String read) {
    return new Part(shape, read, Optional.empty(), Calls.NONE, Risk.THROWS);
  }

  boolean isVariable() {
    return write.filter(text -> text.startsWith(read)).isPresent();
  }

  boolean hasOperands() {
    return read.contains("$real") || read.contains("$other");
  }
}
