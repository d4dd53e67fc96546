package dev.fluxion.processor.graph;

/**
 * Java that the graph does not look into, such as a call of a compiled library. It
 * runs once, as written, and no derivative passes through it.
 *
 * @param description what error messages call it
 */
public record Foreign(Template code, Conduct conduct, String description) implements Op {

  @Override
  public String toString() {
    return "foreign " + description;
  }
}
