package dev.fluxion.tests.random;

import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arranges generated text. A statement is a string of whole lines; indentation comes last, from the braces. */
final class Layout {
  private Layout() {}

  static String lines(String... lines) {
    return Stream.of(lines).filter(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
  }

  static String block(String header, String body) {
    return lines(header + " {", body, "}");
  }

  static String list(int count, Supplier<String> item) {
    return IntStream.range(0, count).mapToObj(i -> item.get()).collect(Collectors.joining(", "));
  }

  /** An expression without the parentheses around the whole of it. */
  static String bare(Object expression) {
    String text = expression.toString();
    int open = 0;
    for (int i = 0; i < text.length() - 1; i++) {
      open += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
      if (open == 0) {
        return text;
      }
    }
    return text.startsWith("(") ? text.substring(1, text.length() - 1) : text;
  }

  static int bracesOpenedBy(String line) {
    return line.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum();
  }

  static String indented(String text) {
    StringBuilder result = new StringBuilder();
    int depth = 0;
    for (String line : text.lines().toList()) {
      result
          .append("  ".repeat(line.startsWith("}") ? depth - 1 : depth))
          .append(line)
          .append('\n');
      depth += bracesOpenedBy(line);
    }
    return result.toString();
  }
}
