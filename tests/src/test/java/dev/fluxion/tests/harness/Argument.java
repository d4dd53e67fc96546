package dev.fluxion.tests.harness;

/** An argument of the original method. Checks pass copies, so the value is never written. */
public record Argument(String name, Object value, boolean isActive) {
  /** A double, a float, or an array of them. The name is the parameter's. */
  public static Argument active(String name, Object value) {
    return new Argument(name, value, true);
  }

  public static Argument passive(String name, Object value) {
    return new Argument(name, value, false);
  }

  boolean isActiveArray() {
    return isActive && Values.isArray(value);
  }

  String adjointAccessor() {
    return "d" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  @Override
  public String toString() {
    return name + " = " + Values.show(value);
  }
}
