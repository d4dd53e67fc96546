package dev.fluxion.tests.random;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a program may use besides numbers and arrays. Each has only a few, so that those meet often. */
enum Feature {
  RECORDS,
  MUTABLE_OBJECTS,
  INTERFACES,
  LAMBDAS,
  BOXES,
  COLLECTIONS,
  STREAMS,
  STATIC_FIELDS,
  EXCEPTIONS;

  private static final int PERCENT_NUMERIC = 35;

  static Set<Feature> draw(Dice dice) {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    if (!dice.percent(PERCENT_NUMERIC)) {
      for (int draws = dice.between(1, 6); draws > 0; draws--) {
        features.add(dice.percent(25) ? values()[dice.below(2)] : dice.pick(List.of(values())));
      }
    }
    return features;
  }
}
