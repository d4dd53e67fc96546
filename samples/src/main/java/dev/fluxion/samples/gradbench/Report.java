package dev.fluxion.samples.gradbench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintStream;
import java.util.Locale;

/** Prints a line for each evaluation of a session, with its shortest time and the eval's verdict. */
final class Report {
  private final PrintStream out;
  private String awaitingVerdict = "";
  private int valid;
  private int failed;

  Report(PrintStream out) {
    this.out = out;
  }

  void note(JsonNode message, JsonNode response) {
    String kind = message.path("kind").asText();
    String title = String.format(
        "%-10s %-28s",
        message.path("function").asText(), message.path("description").asText());
    if (response.has("error")) {
      fail(title, response);
    } else if (kind.equals("evaluate")) {
      long shortest = response.findValues("nanoseconds").stream()
          .mapToLong(JsonNode::asLong)
          .min()
          .orElseThrow();
      awaitingVerdict = String.format(Locale.ROOT, "%s %12.3f ms", title, shortest / 1e6);
    } else if (kind.equals("analysis") && message.path("valid").asBoolean()) {
      valid++;
      out.println(awaitingVerdict + "  valid");
    } else if (kind.equals("analysis")) {
      fail(awaitingVerdict, message);
    }
  }

  /** Prints the count, and tells whether there were evaluations and all were valid. */
  boolean finish() {
    out.println(valid + " of " + (valid + failed) + " valid");
    return valid > 0 && failed == 0;
  }

  private void fail(String title, JsonNode cause) {
    failed++;
    out.println(title + "  FAILED " + cause.path("error").asText());
  }
}
