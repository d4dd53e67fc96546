package dev.fluxion.tests.random;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices. */
final class Dice {
  /** One way to go on. A weight of zero rules it out. */
  record Option<T>(int weight, Supplier<T> make) {}

  private final Random random;

  Dice(long seed) {
    random = scrambled(seed);
  }

  /** Neighbouring seeds of Random start with nearly the same draw. */
  static Random scrambled(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }

  static <T> Option<T> option(int weight, Supplier<T> make) {
    return new Option<>(weight, make);
  }

  static <T> Option<T> option(int weight, boolean possible, Supplier<T> make) {
    return new Option<>(possible ? weight : 0, make);
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  int below(int limit) {
    return random.nextInt(limit);
  }

  int between(int low, int high) {
    return random.nextInt(low, high + 1);
  }

  String pick(String... choices) {
    return choices[below(choices.length)];
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Favours the end of the list, so that what was just declared gets used. */
  <T> T pickRecent(List<T> choices) {
    return choices.get(Math.max(below(choices.size()), below(choices.size())));
  }

  @SafeVarargs
  final <T> T oneOf(Option<T>... options) {
    int total = 0;
    for (Option<T> option : options) {
      total += option.weight();
    }
    int roll = below(total);
    int chosen = 0;
    while (roll >= options[chosen].weight()) {
      roll -= options[chosen++].weight();
    }
    return options[chosen].make().get();
  }
}
