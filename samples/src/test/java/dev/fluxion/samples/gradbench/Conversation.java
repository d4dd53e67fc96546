package dev.fluxion.samples.gradbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.fluxion.samples.common.Outcome;
import java.io.ByteArrayInputStream;
import java.util.List;

/** What the sample did with some messages, in which single quotes stand for double ones. */
record Conversation(int status, List<String> responses, String err) {
  private static final JsonMapper JSON = new JsonMapper();

  static Conversation of(String messages, String... args) {
    var in = new ByteArrayInputStream(messages.replace('\'', '"').getBytes(UTF_8));
    Outcome outcome = Outcome.of((words, out, err) -> Main.run(words, in, out, err), args);
    return new Conversation(outcome.status(), outcome.out().lines().toList(), outcome.err());
  }

  /** The response to one request to evaluate. */
  static JsonNode evaluate(String module, String function, String input) {
    String message = "{'id': 1, 'kind': 'evaluate', 'module': '%s', 'function': '%s', 'input': %s}"
        .formatted(module, function, input);
    String response = of(message).responses().get(0);
    return assertDoesNotThrow(() -> JSON.readTree(response));
  }
}
