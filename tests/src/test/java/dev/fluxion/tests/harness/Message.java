package dev.fluxion.tests.harness;

import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** A diagnostic that outlives its files. The file is a bare name; without a position it is empty and the line is -1. */
public record Message(Diagnostic.Kind kind, String file, long line, long column, String text) {
  static Message of(Diagnostic<? extends JavaFileObject> diagnostic) {
    JavaFileObject source = diagnostic.getSource();
    String path = source == null ? "" : source.getName().replace('\\', '/');
    return new Message(
        diagnostic.getKind(),
        path.substring(path.lastIndexOf('/') + 1),
        diagnostic.getLineNumber(),
        diagnostic.getColumnNumber(),
        diagnostic.getMessage(Locale.ROOT));
  }

  @Override
  public String toString() {
    return file + ":" + line + ": " + kind + ": " + text;
  }
}
