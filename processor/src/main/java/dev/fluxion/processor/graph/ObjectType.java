package dev.fluxion.processor.graph;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A class or interface type.
 *
 * @param simpleNames the names of the enclosing classes, outermost first, and then its own
 */
public record ObjectType(String packageName, List<String> simpleNames, List<Type> arguments)
    implements Type {

  public static final ObjectType OBJECT = of("java.lang", "Object");
  public static final ObjectType STRING = of("java.lang", "String");
  public static final ObjectType THROWABLE = of("java.lang", "Throwable");

  public static ObjectType of(String packageName, String simpleName) {
    return new ObjectType(packageName, List.of(simpleName), List.of());
  }

  /** A class that is nested in the generated one. */
  public static ObjectType generated(String simpleName) {
    return of("", simpleName);
  }

  /** A class of Fluxion's runtime. */
  public static ObjectType runtime(String simpleName) {
    return of("dev.fluxion.runtime", simpleName);
  }

  /** A class of the runtime's tensor package. */
  public static ObjectType tensor(String simpleName) {
    return of("dev.fluxion.tensor", simpleName);
  }

  public String binaryName() {
    return (packageName.isEmpty() ? "" : packageName + ".") + String.join("$", simpleNames);
  }

  @Override
  public ObjectType erasure() {
    return new ObjectType(packageName, simpleNames, List.of());
  }

  @Override
  public String toString() {
    String name = String.join(".", simpleNames);
    return arguments.isEmpty()
        ? name
        : arguments.stream().map(Type::toString).collect(Collectors.joining(", ", name + "<", ">"));
  }
}
