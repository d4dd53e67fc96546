package dev.fluxion.tests.errors;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Message;
import dev.fluxion.tests.harness.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compiles sources that say which errors they expect: {@code //! Tag: part of the text}. */
final class Expected {
  private static final String IMPORTS = "import dev.fluxion.*; import dev.fluxion.runtime.*; ";
  private static final String MARK = "//! ";

  private Expected() {}

  /** Requires a Fluxion error on each marked line, and no other diagnostic. */
  static Compilation errors(String... texts) {
    List<Source> sources =
        Stream.of(texts).map(text -> Source.of(IMPORTS + text)).toList();
    Compilation compilation = Javac.withFluxion().compile(sources);
    List<Message> unexpected = new ArrayList<>(compilation.diagnostics());
    List<String> missing = new ArrayList<>();
    for (Source source : sources) {
      List<String> lines = source.text().lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).contains(MARK) && !take(unexpected, source, i + 1, lines.get(i))) {
          missing.add(lines.get(i).strip());
        }
      }
    }
    assertEquals(
        "",
        Stream.concat(missing.stream(), unexpected.stream().map(Message::toString))
            .collect(Collectors.joining("\n")));
    for (Message error : compilation.errors()) {
      assertTrue(error.text().contains("Remedy: "), error::toString);
    }
    return compilation;
  }

  private static boolean take(List<Message> messages, Source source, int number, String line) {
    String[] tagAndText = line.substring(line.indexOf(MARK) + MARK.length()).split(": ", 2);
    return messages.stream()
        .filter(message -> message.file().equals(source.path())
            && message.line() == number
            && message.text().startsWith("[Fluxion:" + tagAndText[0] + "] ")
            && message.text().contains(tagAndText[1]))
        .findFirst()
        .map(messages::remove)
        .orElse(false);
  }
}
