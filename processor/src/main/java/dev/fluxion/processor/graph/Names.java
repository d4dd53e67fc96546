package dev.fluxion.processor.graph;

/** How the names of derivatives are made from the user's names. */
public final class Names {
  private Names() {}

  /** {@code dSpot} for {@code spot}, and no name for no name. */
  public static String derivative(String name) {
    return name.isEmpty() ? "" : "d" + capitalised(name);
  }

  public static String capitalised(String name) {
    if (name.isEmpty()) {
      return name;
    }
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }
}
