package dev.fluxion.processor.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.schedule.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/**
 * The table from which the runtime tells the user's line for which a class is recording. Line numbers are only
 * known once the text is laid out, so statements are set between markers, which {@link #resolve} takes out.
 */
final class SourceLines {
  /** Each row takes an entry of the constant pool. Messages name generated lines in the place of any more. */
  private static final int MOST_ROWS = 2000;

  /** No line of Java starts with this: literals and comments have it escaped. */
  private static final String MARKER = "\0";

  private static final String END = "end";
  private static final String TABLE = "table";

  private final List<Place> places = new ArrayList<>();

  private record Row(int first, int last, Place place) {
    String text() {
      return first + (last > first ? "-" + last : "") + ": " + place.line()
          + (place.checkpoints() ? " (checkpoints)" : "")
          + (place.loop() == null ? "" : ", in the loop at " + place.loop());
    }
  }

  /** Writes a statement between markers. */
  void mark(Place place, CodeBlock.Builder out, Runnable statement) {
    out.add("$L\n", MARKER + places.size());
    places.add(place);
    statement.run();
    out.add("$L\n", MARKER + END);
  }

  /** The member that holds the table, if there is one. It must come after all statements. */
  Optional<TypeSpec> holder(NameScope typeNames) {
    if (places.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(TypeSpec.interfaceBuilder(typeNames.claim("Origins"))
        .addJavadoc(
            "Where the lines above that record come from, for reports and errors about the tape.\n")
        .addModifiers(Modifier.PRIVATE)
        .addAnnotation(AnnotationSpec.builder(TypeNames.runtime("SourceLines"))
            .addMember("value", "{\n$L\n}", MARKER + TABLE)
            .build())
        .build());
  }

  /** Takes the markers out of a file's text, and fills in the table. */
  String resolve(String text) {
    List<String> lines = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    for (String line : text.split("\n", -1)) {
      int indent = line.indexOf(MARKER);
      if (indent < 0 || !line.substring(0, indent).isBlank()) {
        lines.add(line);
        continue;
      }
      String marker = line.substring(indent + 1);
      if (marker.equals(TABLE)) {
        lines.add(rows.stream()
            .limit(MOST_ROWS)
            .map(row -> " ".repeat(indent + 4) + Literals.quoted(row.text(), '"'))
            .collect(Collectors.joining(",\n")));
      } else if (marker.equals(END)) {
        Row open = rows.remove(rows.size() - 1);
        rows.add(new Row(open.first(), lines.size(), open.place()));
      } else {
        Place place = places.get(Integer.parseInt(marker));
        Row latest = rows.isEmpty() ? null : rows.get(rows.size() - 1);
        if (latest == null || latest.last() < lines.size() || !latest.place().equals(place)) {
          rows.add(new Row(lines.size() + 1, lines.size() + 1, place));
        }
      }
    }
    return String.join("\n", lines);
  }
}
