package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** Assertions on what an exception says. */
final class Messages {
  private Messages() {}

  static void assertThrowsSaying(
      Class<? extends Throwable> type, Executable action, String... phrases) {
    String message = assertThrows(type, action).getMessage();
    for (String phrase : phrases) {
      assertTrue(message.contains(phrase), () -> "\"" + phrase + "\" is not in: " + message);
    }
  }
}
