package dev.fluxion.tests.options;

import dev.fluxion.Differentiable;

/** The price of a European call. */
final class BlackScholes {
  private static final double ROOT_OF_TWO_PI = 2.5066282746310002;

  private BlackScholes() {}

  @Differentiable
  static double call(double spot, double strike, double rate, double volatility, double years) {
    double spread = volatility * Math.sqrt(years);
    double d1 = (Math.log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread;
    return spot * normal(d1) - strike * Math.exp(-rate * years) * normal(d1 - spread);
  }

  /** Formula 26.2.17 of Abramowitz and Stegun, which is right to seven places. */
  private static double normal(double x) {
    double t = 1 / (1 + 0.2316419 * Math.abs(x));
    double series = t
        * (0.319381530
            + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
    double tail = Math.exp(-0.5 * x * x) / ROOT_OF_TWO_PI * series;
    return x < 0 ? tail : 1 - tail;
  }
}
