package dev.fluxion.tests.gpu.benchmark;

import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.Tensor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Times the gradient of a Monte Carlo price, and has JAX do the same with the same random numbers. */
final class MonteCarlo {
  private static final int STEPS = 64;
  private static final double[] MARKET = {100, 0.03, 0.2};

  /** The script's exit status where JAX is not installed. */
  private static final int WITHOUT_JAX = 3;

  private MonteCarlo() {}

  static void run(Device gpu, int paths, String script) throws IOException {
    Tensor onHost = Tensor.randomNormal(2, STEPS, paths);
    Tensor normals = onHost.to(gpu);
    Tensor market = Tensor.of(MARKET, MARKET.length).to(gpu);
    double seconds = Stopwatch.seconds(() -> {
      var gradient = WorkloadsGrad.asianCall(market, normals);
      gradient.value().close();
      gradient.dMarket().close();
    });
    var gradient = WorkloadsGrad.asianCall(market, normals);
    double[] ours = DoubleStream.concat(
            DoubleStream.of(gradient.value().item()),
            Arrays.stream(gradient.dMarket().toArray()))
        .toArray();
    System.out.printf(
        "%nA Monte Carlo price and its gradient, from %,d paths of %d steps in doubles%n",
        paths, STEPS);
    System.out.printf("  %-28s %9.3f ms%n", "Fluxion", 1e3 * seconds);
    Path file = Files.createTempFile("normals", ".bin");
    try {
      ByteBuffer bytes =
          ByteBuffer.allocate(onHost.count() * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      bytes.asDoubleBuffer().put(onHost.toArray());
      Files.write(file, bytes.array());
      jax(script, file)
          .ifPresentOrElse(
              words -> compare(words, ours, seconds),
              () -> System.out.println("  There is no python3 with JAX to compare with."));
    } finally {
      Files.delete(file);
    }
  }

  private static Optional<List<String>> jax(String script, Path normals) throws IOException {
    String interpreter = System.getenv().getOrDefault("PYTHON", "python3");
    List<String> command =
        new ArrayList<>(List.of(interpreter, script, normals.toString(), String.valueOf(STEPS)));
    Arrays.stream(MARKET).forEach(number -> command.add(String.valueOf(number)));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    // JAX would otherwise ask for most of the memory, of which this process holds some.
    builder.environment().put("XLA_PYTHON_CLIENT_PREALLOCATE", "false");
    Process python;
    try {
      python = builder.start();
    } catch (IOException withoutPython) {
      return Optional.empty();
    }
    String output = new String(python.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    int status = python.onExit().join().exitValue();
    if (status != 0 && status != WITHOUT_JAX) {
      throw new IOException(script + " failed with status " + status);
    }
    return status == 0 ? Optional.of(List.of(output.strip().split(" "))) : Optional.empty();
  }

  /** Takes JAX's platform, its seconds, and then its price and derivatives. */
  private static void compare(List<String> words, double[] ours, double seconds) {
    double[] theirs = words.stream().skip(1).mapToDouble(Double::parseDouble).toArray();
    for (int i = 0; i < ours.length; i++) {
      if (!(Math.abs(theirs[i + 1] - ours[i]) <= 1e-9 * Math.abs(ours[i]))) {
        throw new IllegalStateException(
            "JAX gives " + words + ", and Fluxion " + Arrays.toString(ours));
      }
    }
    System.out.printf(
        "  %-28s %9.3f ms, %.2f times Fluxion's, with the same results%n",
        "JAX on its " + words.get(0), 1e3 * theirs[0], theirs[0] / seconds);
  }
}
