package dev.fluxion.runtime;

import org.jspecify.annotations.Nullable;

/** The most workers that one parallel loop may have. */
final class ThreadLimit {
  private static final String PROPERTY = "fluxion.threads";

  /**
   * Read once, so that both sweeps of a loop divide it alike. Not in a static initialiser, which
   * would bury the message about a bad value.
   */
  private static volatile int limit;

  private ThreadLimit() {}

  static int get() {
    int known = limit;
    return known > 0 ? known : read();
  }

  private static synchronized int read() {
    if (limit == 0) {
      limit = parse(System.getProperty(PROPERTY));
    }
    return limit;
  }

  static int parse(@Nullable String setting) {
    if (setting == null) {
      return Runtime.getRuntime().availableProcessors();
    }
    int threads;
    try {
      threads = Integer.parseInt(setting.strip());
    } catch (NumberFormatException e) {
      throw badSetting(setting);
    }
    if (threads < 1) {
      throw badSetting(setting);
    }
    return threads;
  }

  private static IllegalStateException badSetting(String setting) {
    return new IllegalStateException(
        "System property %s must be a positive whole number, but is \"%s\"."
            .formatted(PROPERTY, setting));
  }
}
