package dev.fluxion.samples.gradbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;

/** What the sample did with some messages, in which single quotes stand for double ones. */
record Conversation(int status, List<String> responses, String err) {
  private static final JsonMapper JSON = new JsonMapper();

  static Conversation of(String messages, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = assertDoesNotThrow(() -> Main.run(
        List.of(args),
        new ByteArrayInputStream(messages.replace('\'', '"').getBytes(UTF_8)),
        new PrintStream(out, true, UTF_8),
        new PrintStream(err, true, UTF_8)));
    return new Conversation(status, out.toString(UTF_8).lines().toList(), err.toString(UTF_8));
  }

  /** The response to one request to evaluate. */
  static JsonNode evaluate(String module, String function, String input) {
    String message = "{'id': 1, 'kind': 'evaluate', 'module': '%s', 'function': '%s', 'input': %s}"
        .formatted(module, function, input);
    String response = of(message).responses().get(0);
    return assertDoesNotThrow(() -> JSON.readTree(response));
  }
}
