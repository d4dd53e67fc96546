package dev.fluxion.processor.models;

/** Boxed floats, in terms of the conversions that the front end knows. */
final class FloatModel {
  private FloatModel() {}

  static Float valueOf(float value) {
    return value;
  }

  static double doubleValue(Float self) {
    return self;
  }

  static float floatValue(Float self) {
    return self;
  }
}
