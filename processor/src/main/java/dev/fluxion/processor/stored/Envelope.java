package dev.fluxion.processor.stored;

import dev.fluxion.processor.diagnostic.Message;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** What every stored resource is: a line with the format's version, then compressed text. */
final class Envelope {
  private static final int VERSION = 1;
  private static final String MAGIC = "fluxion-format ";
  private static final Pattern HEADER = Pattern.compile(MAGIC + "([1-9][0-9]{0,8})\n");
  private static final int LONGEST_HEADER = 32;

  private Envelope() {}

  static byte[] seal(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes((MAGIC + VERSION + "\n").getBytes(StandardCharsets.UTF_8));
    try (OutputStream out = new DeflaterOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static String open(byte[] bytes) throws Unusable {
    Matcher header = HEADER.matcher(
        new String(bytes, 0, Math.min(bytes.length, LONGEST_HEADER), StandardCharsets.ISO_8859_1));
    if (!header.lookingAt()) {
      throw Unusable.damaged();
    }
    if (Integer.parseInt(header.group(1)) != VERSION) {
      throw new Unusable(
          Message.STORED_VERSION,
          "format " + header.group(1) + ", and this Fluxion reads format " + VERSION);
    }
    try (InputStream in = new InflaterInputStream(
        new ByteArrayInputStream(bytes, header.end(), bytes.length - header.end()))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw Unusable.damaged();
    }
  }
}
