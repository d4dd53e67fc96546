package dev.fluxion.runtime;

/** A class whose members {@link MembersTest} can reach only through handles. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "FieldCanBeFinal"})
class Guarded {
  private static double scale = 2;
  private final double[] values;
  private int count;

  private Guarded(double... values) {
    this.values = values;
  }

  private static double first(double... values) {
    return scale * values[0];
  }

  private double at(int index) {
    return values[index];
  }

  static final class Child extends Guarded {
    private Child() {
      super(1);
    }
  }

  static final class Uninitialisable {
    static final int VALUE = Integer.parseInt("not a number");

    private Uninitialisable() {}
  }
}
