package dev.fluxion.processor.graph;

/** A type argument {@code ? extends bound} or {@code ? super bound}. */
public record Wildcard(Type bound, boolean isUpper) implements Type {

  @Override
  public String toString() {
    return (isUpper ? "? extends " : "? super ") + bound;
  }
}
