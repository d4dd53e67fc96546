package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** Assertions on calls that generated code refuses. */
final class Refusals {
  private Refusals() {}

  static void assertRefused(String text, Executable call) {
    assertRefused(IllegalArgumentException.class, text, call);
  }

  static void assertRefused(Class<? extends Exception> type, String text, Executable call) {
    String message = String.valueOf(assertThrows(type, call).getMessage());
    assertTrue(message.contains(text), message);
  }
}
