package dev.fluxion.tests.random;

/** A program's array lengths. There are only two, so that most arrays can alias one another. */
record Sizes(int rows, int small, int large) {
  static Sizes draw(Dice dice) {
    return new Sizes(dice.between(2, 3), dice.between(2, 5), dice.between(8, 41));
  }
}
