package dev.fluxion.processor;

import dev.fluxion.processor.diagnostic.Message;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The processor's {@code -A} options.
 *
 * @param optimize whether to run the passes that only make derivatives faster
 * @param verify whether to check the graph after every pass
 * @param dump where to write the graph after each phase: a directory, or the empty string for
 *     beside the generated sources
 */
record Options(boolean optimize, boolean verify, Optional<String> dump) {
  private static final String OPTIMIZE = "fluxion.optimize";
  private static final String VERIFY = "fluxion.verify";
  static final String DUMP = "fluxion.dump";
  static final Set<String> NAMES = Set.of(OPTIMIZE, VERIFY, DUMP);

  /** Reads the options, and reports each bad one. */
  static Options parse(Map<String, String> given, Consumer<String> errors) {
    String dump =
        given.containsKey(DUMP) ? Objects.requireNonNullElse(given.get(DUMP), "") : "false";
    return new Options(
        flag(given, OPTIMIZE, true, errors),
        flag(given, VERIFY, false, errors),
        dump.equals("false") ? Optional.empty() : Optional.of(dump.equals("true") ? "" : dump));
  }

  private static boolean flag(
      Map<String, String> given, String name, boolean fallback, Consumer<String> errors) {
    if (!given.containsKey(name)) {
      return fallback;
    }
    String value = Objects.requireNonNullElse(given.get(name), "true");
    if (!value.equals("true") && !value.equals("false")) {
      errors.accept(Message.BAD_OPTION.text(name, "\"" + value + "\" is neither true nor false"));
      return fallback;
    }
    return value.equals("true");
  }
}
