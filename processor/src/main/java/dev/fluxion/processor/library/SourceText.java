package dev.fluxion.processor.library;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Reads a file of a sources jar, which does not say what its encoding is. */
public final class SourceText {
  private SourceText() {}

  public static String read(URL file) throws IOException {
    URLConnection connection = file.openConnection();
    // A cached jar would stay open, and stale, in a build tool's daemon.
    connection.setUseCaches(false);
    try (InputStream in = connection.getInputStream()) {
      return decode(in.readAllBytes());
    }
  }

  private static String decode(byte[] bytes) {
    try {
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, StandardCharsets.ISO_8859_1);
    }
  }
}
