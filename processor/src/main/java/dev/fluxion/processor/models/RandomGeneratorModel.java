package dev.fluxion.processor.models;

import java.util.random.RandomGenerator;

/** Draws whose parameters may carry derivatives. */
final class RandomGeneratorModel {
  private RandomGeneratorModel() {}

  /** The method without arguments may use another algorithm. A negative deviation is the JDK's to refuse. */
  static double nextGaussian(RandomGenerator random, double mean, double deviation) {
    return mean + deviation * random.nextGaussian(0, deviation < 0 ? -1 : 1);
  }
}
