package dev.fluxion.samples.gradbench;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fluxion.runtime.GradCheck;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small inputs whose answers are known in closed form, or by finite differences. */
class EvalsTest {
  private static final double TOLERANCE = 1e-12;

  /** The last element of the ode's solution is x0 x1 x2 t^3 / 6, which Runge-Kutta gets exactly. */
  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      hello  | square   | 3                                              | 9
      hello  | double   | 3                                              | 6
      lse    | primal   | {'x': [1000, -1000]}                           | 1000
      lse    | gradient | {'x': [7, 7]}                                  | 0.5 0.5
      llsq   | primal   | {'x': [1, 3], 'n': 3}                          | 5.5
      llsq   | gradient | {'x': [1, 3], 'n': 3}                          | 3 4
      ode    | primal   | {'x': [3, 2, 5], 's': 2}                       | 6 12 40
      ode    | gradient | {'x': [3, 1.5, 6], 's': 2}                     | 12 24 6
      det    | primal   | {'A': [2, 0, 1, 1, 3, 0, 0, 1, 4], 'ell': 3}   | 25
      det    | gradient | {'A': [2, 0, 1, 1, 3, 0, 0, 1, 4], 'ell': 3}   | 12 -4 1 1 8 -2 -3 1 6
      kmeans | cost     | {'points': [[0], [2], [9]], 'centroids': [[3], [8]]} | 11
      kmeans | dir      | {'points': [[0], [2], [9]], 'centroids': [[3], [8]]} | 2 -1
      """)
  void givesTheKnownAnswer(String module, String function, String input, String answer) {
    double[] expected = Pattern.compile(" ")
        .splitAsStream(answer)
        .mapToDouble(Double::parseDouble)
        .toArray();

    assertArrayEquals(expected, numbers(output(module, function, input)), TOLERANCE);
  }

  /** With Q = [1 0; 3 1], the point's offset (1, 1) is whitened to (1, 4). */
  @Test
  void splitsTheMixturesGradientByParameter() {
    String input = "{'d': 2, 'k': 1, 'n': 1, 'x': [[1, 1]], 'm': 0, 'gamma': 1,"
        + " 'alpha': [0], 'mu': [[0, 0]], 'q': [[0, 0]], 'l': [[3]]}";
    JsonNode gradient = output("gmm", "jacobian", input);

    assertArrayEquals(new double[] {0}, numbers(gradient.get("alpha")), TOLERANCE);
    assertArrayEquals(new double[] {13, 4}, numbers(gradient.get("mu")), TOLERANCE);
    assertArrayEquals(new double[] {-1, -4}, numbers(gradient.get("q")), TOLERANCE);
    assertArrayEquals(new double[] {-7}, numbers(gradient.get("l")), TOLERANCE);
  }

  @Test
  void laysOutTheBundleAdjustment() {
    String input = "{'n': 2, 'm': 3, 'p': 20, 'cam': [0, 0, 0, 0, 0, 0, 10, 1, 2, 0, 0],"
        + " 'x': [2, 4, 2], 'w': 0.5, 'feat': [1, 0]}";
    JsonNode errors = output("ba", "objective", input);
    JsonNode jacobian = output("ba", "jacobian", input);

    assertArrayEquals(
        new double[] {5, 11}, numbers(errors.at("/reproj_error/elements")), TOLERANCE);
    assertEquals(0.75, errors.at("/w_err/element").asDouble());
    assertEquals(
        List.of(15, 620),
        List.of(jacobian.at("/rows/1").asInt(), jacobian.at("/rows/30").asInt()));
    assertArrayEquals(
        new double[] {10, 22, 23, 24, 31},
        Arrays.copyOfRange(numbers(jacobian.get("cols")), 10, 15));
    assertArrayEquals(
        new double[] {2.5, 0, -2.5, 10},
        Arrays.copyOfRange(numbers(jacobian.get("vals")), 11, 15),
        TOLERANCE);
    assertEquals(-1, jacobian.at("/vals/30").asDouble());
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.7})
  void differentiatesAReprojectionWithOrWithoutRotation(double turn) {
    double[] camera = {turn, -turn, 2 * turn, 3, -1, -8, 50, 3, 2, 0.08, -0.02};
    double[] point = {7, 0.6, 9};
    double[] feature = {27, 83};

    GradCheck.jacobian(
            c -> Reprojection.error(c, point, 0.4, feature),
            camera,
            ReprojectionGrad.errorJacobian(camera, point, 0.4, feature).dCamera())
        .assertPassed();
  }

  @Test
  void listsTheLstmsGradientRowByRow() {
    double[] parameters = new Random(1).doubles(11).toArray();

    GradCheck.gradient(
            p -> output("lstm", "objective", lstmInput(p)).asDouble(),
            parameters,
            numbers(output("lstm", "jacobian", lstmInput(parameters))))
        .assertPassed();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ff", "fr", "rf", "rr"})
  void steersTheParticleThroughTheOrigin(String modes) {
    double w = output("particle", modes, "{'w': 0}").asDouble();

    assertEquals(0, Particle.miss(w, false), 1e-4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ff", "fr", "rf", "rr"})
  void findsTheSaddleAtTheOrigin(String modes) {
    assertArrayEquals(new double[4], numbers(output("saddle", modes, "{'start': [1, -2]}")), 1e-4);
  }

  private static String lstmInput(double[] parameters) {
    return ("{'main_params': [[%s, %s, %s, %s], [%s, %s, %s, %s]], 'extra_params': [[%s], [%s], [%s]],"
            + " 'state': [[0.3], [0.6]], 'sequence': [[1], [0], [1], [1]]}")
        .formatted(Arrays.stream(parameters).boxed().toArray());
  }

  private static JsonNode output(String module, String function, String input) {
    JsonNode response = Conversation.evaluate(module, function, input);
    assertTrue(response.get("success").asBoolean(), response.toString());
    return response.get("output");
  }

  private static double[] numbers(JsonNode json) {
    return json.isArray()
        ? json.valueStream()
            .map(EvalsTest::numbers)
            .flatMapToDouble(DoubleStream::of)
            .toArray()
        : new double[] {json.doubleValue()};
  }
}
