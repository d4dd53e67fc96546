package dev.fluxion.processor.frontend;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import javax.tools.SimpleJavaFileObject;

/** The source of one top-level class that is no file of the host compilation. */
final class TextSource extends SimpleJavaFileObject {
  /** Gives the text when javac first needs it. */
  interface Text {
    String read() throws IOException;
  }

  final String binaryName;

  private final String name;
  private final Text text;

  /** Messages call the file by {@code name}. */
  TextSource(String binaryName, String name, Text text) {
    super(
        URI.create("text:///" + URLEncoder.encode(binaryName, StandardCharsets.UTF_8) + ".java"),
        Kind.SOURCE);
    this.binaryName = binaryName;
    this.name = name;
    this.text = text;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
    return text.read();
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind otherKind) {
    return otherKind == kind && !simpleName.endsWith("-info");
  }

  @Override
  public String getName() {
    return name;
  }
}
