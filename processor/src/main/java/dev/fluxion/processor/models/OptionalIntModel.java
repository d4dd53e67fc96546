package dev.fluxion.processor.models;

import java.util.OptionalInt;
import java.util.function.IntConsumer;

/** Actions on an optional index, which may well touch active values. */
final class OptionalIntModel {
  private OptionalIntModel() {}

  static void ifPresent(OptionalInt self, IntConsumer action) {
    if (self.isPresent()) {
      action.accept(self.getAsInt());
    }
  }

  static void ifPresentOrElse(OptionalInt self, IntConsumer action, Runnable otherwise) {
    if (self.isPresent()) {
      action.accept(self.getAsInt());
    } else {
      otherwise.run();
    }
  }
}
