package dev.fluxion.processor.models;

/** Numbers whose class is not known. Boxed integers have no derivative to lose. */
final class NumberModel {
  private NumberModel() {}

  static double doubleValue(Number self) {
    return isInteger(self) ? (double) self.longValue() : self.doubleValue();
  }

  static float floatValue(Number self) {
    return isInteger(self) ? (float) self.longValue() : self.floatValue();
  }

  private static boolean isInteger(Number number) {
    return number instanceof Integer
        || number instanceof Long
        || number instanceof Short
        || number instanceof Byte;
  }
}
