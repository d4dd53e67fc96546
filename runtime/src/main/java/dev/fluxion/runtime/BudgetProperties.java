package dev.fluxion.runtime;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The system properties that set the default {@link TapeBudget}. */
final class BudgetProperties {
  static final String SIZE = "fluxion.tape.budget";
  static final String SPILL = "fluxion.tape.spill";

  private BudgetProperties() {}

  static TapeBudget parse(@Nullable String size, @Nullable String spill, long heap) {
    TapeBudget budget = TapeBudget.ofBytes(size == null ? heap / 3 * 2 : bytes(size, heap));
    if (spill == null || spill.strip().equalsIgnoreCase("false")) {
      return budget;
    }
    return spill.isBlank() || spill.strip().equalsIgnoreCase("true")
        ? budget.spilling()
        : budget.spillingTo(directory(spill));
  }

  private static long bytes(String setting, long heap) {
    Matcher size = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:(%)|([kmgt])i?b?|b?)")
        .matcher(setting.strip().toLowerCase(Locale.ROOT));
    long bytes = 0;
    if (size.matches()) {
      int power = size.group(3) == null ? 0 : 1 + "kmgt".indexOf(size.group(3));
      double unit = size.group(2) != null ? heap / 100.0 : 1L << (10 * power);
      bytes = (long) (Double.parseDouble(size.group(1)) * unit);
    }
    if (bytes == 0) {
      throw bad(SIZE, "a positive size such as 512m, 2g or 25%", setting);
    }
    return bytes;
  }

  private static Path directory(String setting) {
    IllegalStateException bad = bad(SPILL, "true, false or a directory that exists", setting);
    try {
      if (Files.isDirectory(Path.of(setting))) {
        return Path.of(setting);
      }
    } catch (InvalidPathException cause) {
      bad.initCause(cause);
    }
    throw bad;
  }

  private static IllegalStateException bad(String property, String wanted, String setting) {
    return new IllegalStateException(
        "System property %s must be %s, but is \"%s\".".formatted(property, wanted, setting));
  }
}
