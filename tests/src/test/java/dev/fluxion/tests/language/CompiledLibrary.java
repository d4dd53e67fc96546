package dev.fluxion.tests.language;

/** A library that scenarios see only as a class file. */
public final class CompiledLibrary {
  public double level;

  public static double square(double value) {
    return value * value;
  }

  public static void clear(double[] values) {
    values[0] = 0;
  }

  public void setLevel(double level) {
    this.level = level;
  }

  public double above(double value) {
    return level * value;
  }

  /** Keeps the array that it is given. */
  public static final class Vector {
    private final double[] entries;

    public Vector(double[] entries) {
      this.entries = entries;
    }

    public double entry(int index) {
      return entries[index];
    }
  }
}
