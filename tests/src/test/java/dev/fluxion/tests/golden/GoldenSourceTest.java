package dev.fluxion.tests.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tests.harness.Javac;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins the text that users read, on every JDK. After a deliberate change, review and copy it. */
class GoldenSourceTest {

  @ParameterizedTest
  @ValueSource(strings = {"ModelGrad", "ModelJvp"})
  void generatedSourceReadsAsRecorded(String className) throws IOException {
    String generated = Javac.withFluxion()
        .compile(resource("Model"))
        .requireClean()
        .generatedSource("example." + className);
    assertEquals(resource(className), generated);
  }

  private static String resource(String className) throws IOException {
    try (InputStream in = GoldenSourceTest.class.getResourceAsStream(className + ".java")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }
}
