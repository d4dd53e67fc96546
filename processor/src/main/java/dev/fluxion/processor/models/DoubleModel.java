package dev.fluxion.processor.models;

/** Boxed doubles, in terms of the conversions that the front end knows. */
final class DoubleModel {
  private DoubleModel() {}

  static Double valueOf(double value) {
    return value;
  }

  static double doubleValue(Double self) {
    return self;
  }

  static float floatValue(Double self) {
    return (float) (double) self;
  }
}
