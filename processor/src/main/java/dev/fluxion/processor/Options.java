package dev.fluxion.processor;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.simd.Vectoriser;
import java.util.Locale;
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
 * @param explain whether to say what became of each loop
 * @param lanes which parallel loops run on SIMD lanes
 * @param dump where to write the graph after each phase: a directory, or the empty string for
 *     beside the generated sources
 */
record Options(
    boolean optimize,
    boolean verify,
    boolean explain,
    Vectoriser.Policy lanes,
    Optional<String> dump) {
  private static final String OPTIMIZE = "fluxion.optimize";
  private static final String VERIFY = "fluxion.verify";
  private static final String EXPLAIN = "fluxion.explain";
  private static final String LANES = "fluxion.lanes";
  static final String DUMP = "fluxion.dump";
  static final Set<String> NAMES = Set.of(OPTIMIZE, VERIFY, EXPLAIN, LANES, DUMP);

  /** Reads the options, and reports each bad one. */
  static Options parse(Map<String, String> given, Consumer<String> errors) {
    String dump =
        given.containsKey(DUMP) ? Objects.requireNonNullElse(given.get(DUMP), "") : "false";
    boolean optimize = flag(given, OPTIMIZE, true, errors);
    Vectoriser.Policy lanes = lanes(given, errors);
    return new Options(
        optimize,
        flag(given, VERIFY, false, errors),
        flag(given, EXPLAIN, false, errors),
        optimize ? lanes : Vectoriser.Policy.NEVER,
        dump.equals("false") ? Optional.empty() : Optional.of(dump.equals("true") ? "" : dump));
  }

  private static Vectoriser.Policy lanes(Map<String, String> given, Consumer<String> errors) {
    String value = Objects.requireNonNullElse(given.getOrDefault(LANES, "auto"), "");
    for (Vectoriser.Policy policy : Vectoriser.Policy.values()) {
      if (policy.name().toLowerCase(Locale.ROOT).equals(value)) {
        return policy;
      }
    }
    errors.accept(Message.BAD_OPTION.text(LANES, "\"" + value + "\" is not auto, always or never"));
    return Vectoriser.Policy.AUTO;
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
