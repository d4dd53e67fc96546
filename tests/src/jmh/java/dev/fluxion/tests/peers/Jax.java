package dev.fluxion.tests.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Optional;

/** Times gradients in JAX, each in a Python process that inherits this one's processors. */
record Jax(String python, Path script, String version) {
  private static final JsonMapper JSON = new JsonMapper();

  /** Empty if {@code python} cannot be started, or has no JAX. */
  static Optional<Jax> find(String python, Path script) throws InterruptedException {
    try {
      Process probe = new ProcessBuilder(python, "-c", "import jax; print(jax.__version__)")
          .redirectError(Redirect.DISCARD)
          .start();
      String version = probe.inputReader().readLine();
      return probe.waitFor() == 0
          ? Optional.of(new Jax(python, script, version))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  double milliseconds(Objective objective) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(python, script.toString(), objective.name())
        .redirectError(Redirect.INHERIT)
        .start();
    try (OutputStream arguments = process.getOutputStream();
        InputStream output = process.getInputStream()) {
      JSON.writeValue(arguments, objective);
      JsonNode forms = JSON.readTree(output);
      if (process.waitFor() != 0) {
        throw new IOException(script + " ended with status " + process.exitValue());
      }
      double best = Double.POSITIVE_INFINITY;
      for (JsonNode form : forms) {
        objective.requireGradient(
            "JAX", JSON.treeToValue(form.get("gradient"), double[].class), 1e-9);
        best = Math.min(best, form.get("milliseconds").doubleValue());
      }
      return best;
    }
  }
}
