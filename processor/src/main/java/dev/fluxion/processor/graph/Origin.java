package dev.fluxion.processor.graph;

/** Where in the user's source a node comes from. */
public record Origin(Line line, Site site) {

  /** The first line of the statement, which generated code quotes. */
  public record Line(String file, long number, String text) {
    @Override
    public String toString() {
      return file + ":" + number;
    }
  }

  /** The expression that a diagnostic points at. Only the front end can look inside. */
  public interface Site {}
}
