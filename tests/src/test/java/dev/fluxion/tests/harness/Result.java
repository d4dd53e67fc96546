package dev.fluxion.tests.harness;

/** What a reflective call returned, with its accessors by name: {@code result.vector("dX")}. */
public record Result(Object object) {
  /** Calls a method of the returned object, such as a pullback's {@code apply}. */
  public Result call(String method, Object... arguments) {
    return new Result(Reflection.invoke(object.getClass(), object, method, arguments));
  }

  public Object get(String accessor) {
    return call(accessor).object();
  }

  public double number(String accessor) {
    return ((Number) get(accessor)).doubleValue();
  }

  public double[] vector(String accessor) {
    return (double[]) get(accessor);
  }

  public double[][] matrix(String accessor) {
    return (double[][]) get(accessor);
  }
}
