package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A class whose instances the graph makes or tells apart. Each lambda is a class of its own.
 *
 * @param name its binary name, or else the name of the class that is generated for it
 * @param type the nearest type that generated code can name
 * @param supertypes the binary names of its superclasses and interfaces, and its own name
 * @param test whether its operand, which is not null, is an instance of exactly this class
 * @param callbacks the methods through which compiled code can call into it
 */
public record ClassInfo(
    String name,
    Kind kind,
    Type type,
    Set<String> supertypes,
    Template test,
    ShadowClass shadowClass,
    Supplier<List<Selector>> callbacks) {
  /** What sort of class it is. */
  public enum Kind {
    /** A box, or a record whose constructor only assigns: its fields are all that it is. */
    VALUE,
    LAMBDA,
    /** A lambda whose results only ever order things, such as a comparator's key. */
    KEY,
    /** A subclass of a compiled class, which may have state that the graph does not see. */
    EXTENSION,
    OTHER
  }

  public boolean isLambda() {
    return kind == Kind.LAMBDA || kind == Kind.KEY;
  }

  static String withoutPackage(String binaryName) {
    return binaryName.substring(binaryName.lastIndexOf('.') + 1).replace('$', '.');
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ClassInfo info && name.equals(info.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return withoutPackage(name);
  }
}
