package dev.fluxion.tests.harness;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source file, and its path below the source root. */
public record Source(String path, String text) {
  private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([^\\s;]+)\\s*;");
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*.*?\\*/|//[^\\n]*");
  private static final Pattern TYPE =
      Pattern.compile("\\b(?:class|interface|enum|record)\\s+(\\p{javaJavaIdentifierPart}+)");

  /** Names the file after its package and the first type that it declares. */
  public static Source of(String text) {
    String code = COMMENT.matcher(text).replaceAll("");
    Matcher type = TYPE.matcher(code);
    if (!type.find()) {
      throw new IllegalArgumentException("No type is declared in:\n" + text);
    }
    Matcher packageName = PACKAGE.matcher(code);
    String folder = packageName.find() ? packageName.group(1).replace('.', '/') + "/" : "";
    return new Source(folder + type.group(1) + ".java", text);
  }
}
