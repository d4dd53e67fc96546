package dev.fluxion.tests.peers;

import java.util.Collections;
import java.util.List;

/** A table in Markdown. */
final class Table {
  private final StringBuilder text = new StringBuilder();

  Table(List<String> columns) {
    add(columns);
    add(Collections.nCopies(columns.size(), "---"));
  }

  void add(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |").append(System.lineSeparator());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
