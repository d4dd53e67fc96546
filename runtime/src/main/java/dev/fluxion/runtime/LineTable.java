package dev.fluxion.runtime;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link SourceLines} of one class. It is empty unless the class is generated. */
final class LineTable {
  private static final Pattern ROW =
      Pattern.compile("(\\d+)(?:-(\\d+))?: (.+?)(?:, in the loop at (.+))?", Pattern.DOTALL);

  private static final ClassValue<LineTable> TABLES = new ClassValue<>() {
    @Override
    protected LineTable computeValue(Class<?> type) {
      return new LineTable(type);
    }
  };

  private final NavigableMap<Integer, Row> byFirstLine = new TreeMap<>();

  private record Row(int lastLine, Site site) {}

  private LineTable(Class<?> type) {
    members(type)
        .map(member -> member.getDeclaredAnnotation(SourceLines.class))
        .filter(Objects::nonNull)
        .flatMap(lines -> Stream.of(lines.value()))
        .map(ROW::matcher)
        .filter(Matcher::matches)
        .forEach(row -> byFirstLine.put(
            Integer.valueOf(row.group(1)),
            new Row(
                Integer.parseInt(Objects.requireNonNullElse(row.group(2), row.group(1))),
                new Site(row.group(3), row.group(4), 1))));
  }

  /** Unlike {@code getDeclaredClasses}, this leaves out the members that cannot be loaded. */
  private static Stream<Class<?>> members(Class<?> type) {
    return Stream.of(type.getNestMembers());
  }

  static LineTable of(Class<?> type) {
    return TABLES.get(type);
  }

  boolean isEmpty() {
    return byFirstLine.isEmpty();
  }

  @Nullable
  Site at(int generatedLine) {
    Map.Entry<Integer, Row> row = byFirstLine.floorEntry(generatedLine);
    return row != null && generatedLine <= row.getValue().lastLine()
        ? row.getValue().site()
        : null;
  }
}
