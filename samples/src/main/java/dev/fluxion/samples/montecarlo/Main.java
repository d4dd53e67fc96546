package dev.fluxion.samples.montecarlo;

import dev.fluxion.samples.common.CommandLine;
import dev.fluxion.samples.common.ExitStatus;
import dev.fluxion.tensor.Device;
import dev.fluxion.tensor.Tensor;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;

/** The command line of the Monte Carlo sample. */
public final class Main {
  private static final double SPOT = 100;
  private static final double RATE = 0.03;
  private static final double VOLATILITY = 0.2;
  private static final int MOST_PATHS = 999_999_999;
  private static final String USAGE = """
      Usage: java -cp fluxion-samples-VERSION.jar dev.fluxion.samples.montecarlo.Main [PATHS]
      Prints the prices and Greeks of two Asian calls from PATHS paths (200000), on a GPU if there is one.
      PATHS is 1 to 999999999.
      """;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(List.of(args), Device.best(), System.out, System.err));
  }

  /** Returns the exit status. */
  static int run(List<String> args, Device device, PrintStream out, PrintStream err) {
    return CommandLine.run(USAGE, args, out, err, () -> {
      CommandLine.require(args.size() <= 1, "give at most one number");
      int paths = args.isEmpty() ? 200_000 : CommandLine.count("PATHS", args.get(0), MOST_PATHS);
      printTable(paths, device, out);
      return ExitStatus.SUCCESS;
    });
  }

  private static void printTable(int paths, Device device, PrintStream out) {
    out.printf(Locale.ROOT, "%,d paths on %s%n", paths, device);
    out.printf("%-18s %9s %9s %9s %9s%n", "average", "price", "delta", "rho", "vega");
    try (Tensor market = Tensor.of(new double[] {SPOT, RATE, VOLATILITY}, 3).to(device)) {
      print("arithmetic", simulate(market, paths, false), out);
      print("geometric", simulate(market, paths, true), out);
    }
    print("geometric, exact", Asian.exactGeometric(SPOT, RATE, VOLATILITY), out);
  }

  private static double[] simulate(Tensor market, int paths, boolean geometric) {
    var gradient = AsianGrad.price(market, paths, geometric);
    try (Tensor price = gradient.value();
        Tensor greeks = gradient.dMarket()) {
      return new double[] {
        price.item(), greeks.get(Asian.SPOT), greeks.get(Asian.RATE), greeks.get(Asian.VOLATILITY)
      };
    }
  }

  private static void print(String name, double[] row, PrintStream out) {
    out.printf(
        Locale.ROOT, "%-18s %9.4f %9.4f %9.4f %9.4f%n", name, row[0], row[1], row[2], row[3]);
  }
}
