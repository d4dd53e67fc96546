package dev.fluxion.samples.digits;

import dev.fluxion.samples.common.CommandLine;
import dev.fluxion.samples.common.ExitStatus;
import dev.fluxion.samples.common.Picture;
import dev.fluxion.tensor.Device;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;

/** The command line of the digits sample. */
public final class Main {
  private static final double RATE = 0.01;
  private static final int MOST_COUNT = 9999;

  private static final String USAGE = """
      Usage: java -cp fluxion-samples-VERSION.jar dev.fluxion.samples.digits.Main [EPOCHS [BATCHES]]

      Trains for EPOCHS passes (5) over BATCHES batches (100) of 50 digits, on a GPU if there is one,
      and prints the accuracy on a fifth as many digits that it has not trained on. Both are 1 to 9999.
      """;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), Device.best(), System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, Device device, PrintStream out, PrintStream err) {
    return CommandLine.run(USAGE, args, out, err, () -> {
      CommandLine.require(args.size() <= 2, "give at most two numbers");
      int epochs = args.isEmpty() ? 5 : CommandLine.count("EPOCHS", args.get(0), MOST_COUNT);
      int batches = args.size() < 2 ? 100 : CommandLine.count("BATCHES", args.get(1), MOST_COUNT);
      try (Training training = new Training(batches, device)) {
        out.printf(
            Locale.ROOT,
            "Training on %,d digits on %s, and testing on %,d others%n",
            batches * Batch.SIZE,
            device,
            training.heldOutDigits());
        train(training, epochs, out);
      }
      return ExitStatus.SUCCESS;
    });
  }

  private static void train(Training training, int epochs, PrintStream out) {
    double[] losses = new double[epochs];
    double[] percents = new double[epochs];
    for (int epoch = 0; epoch < epochs; epoch++) {
      long start = System.nanoTime();
      losses[epoch] = training.epoch(RATE * (epochs - epoch) / epochs);
      double seconds = (System.nanoTime() - start) / 1e9;
      percents[epoch] = 100 * training.accuracy();
      out.printf(
          Locale.ROOT,
          "epoch %d: loss %.4f in %.1f s, accuracy %.1f%%%n",
          epoch + 1,
          losses[epoch],
          seconds,
          percents[epoch]);
    }
    Picture.save(
        "digits",
        out,
        byEpoch("The digits that it trains on", "mean loss", losses),
        byEpoch("The held-out digits", "read rightly (%)", percents));
  }

  private static XYChart byEpoch(String title, String yAxis, double[] values) {
    XYChart chart = Picture.chart(title, "epoch", yAxis);
    chart.getStyler().setLegendVisible(false).setMarkerSize(8);
    double[] epochs = IntStream.rangeClosed(1, values.length).asDoubleStream().toArray();
    Picture.line(chart.addSeries("course", epochs, values), Picture.BLUE);
    Picture.dots(chart.addSeries("epochs", epochs, values), Picture.BLUE);
    return chart;
  }
}
