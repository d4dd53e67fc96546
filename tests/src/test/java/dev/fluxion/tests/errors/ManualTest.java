package dev.fluxion.tests.errors;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.processor.diagnostic.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| [^|]+ \\| [^|]+ \\|$");

  @Test
  void theManualListsEveryErrorWithACauseAndARemedy() throws IOException {
    String page = Files.readString(Path.of("..", "docs", "supported-java.md"));
    assertEquals(
        Stream.of(Message.values()).map(ManualTest::tag).collect(toSet()),
        ROW.matcher(page).results().map(row -> row.group(1)).collect(toSet()));
  }

  private static String tag(Message message) {
    return Stream.of(message.name().split("_", -1))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(joining());
  }
}
