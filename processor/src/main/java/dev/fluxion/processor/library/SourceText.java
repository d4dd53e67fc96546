package dev.fluxion.processor.library;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** A file of a sources jar, which does not say what its encoding is. */
public record SourceText(URI place, Opener opener) {
  /** Opens the file only when it is read. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  public static SourceText at(URL file) {
    return new SourceText(URI.create(file.toString()), () -> {
      URLConnection connection = file.openConnection();
      // A cached jar would stay open, and stale, in a build tool's daemon.
      connection.setUseCaches(false);
      return connection.getInputStream();
    });
  }

  public String read() throws IOException {
    try (InputStream in = opener.open()) {
      return decode(in.readAllBytes());
    }
  }

  private static String decode(byte[] bytes) {
    try {
      String text =
          StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, StandardCharsets.ISO_8859_1);
    }
  }
}
