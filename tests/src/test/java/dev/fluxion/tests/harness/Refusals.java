package dev.fluxion.tests.harness;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** Assertions on calls that generated code refuses. */
public final class Refusals {
  private Refusals() {}

  public static void assertRefused(String phrase, Executable call) {
    assertRefused(IllegalArgumentException.class, phrase, call);
  }

  public static void assertRefused(
      Class<? extends Exception> type, String phrase, Executable call) {
    assertRefused(type, call, phrase);
  }

  public static void assertRefused(Executable call, String... phrases) {
    assertRefused(IllegalArgumentException.class, call, phrases);
  }

  /** The message must have all the phrases. */
  public static void assertRefused(
      Class<? extends Exception> type, Executable call, String... phrases) {
    Exception thrown = assertThrows(type, call);
    for (String phrase : phrases) {
      assertTrue(String.valueOf(thrown.getMessage()).contains(phrase), thrown::toString);
    }
  }
}
