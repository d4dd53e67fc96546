package dev.fluxion.processor.stored;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One source file as a library stores it, with what shows that it still describes the class files.
 * docs/rules-and-libraries.md gives the format.
 *
 * @param digests the digest of each class file that was compiled from it, by binary name
 * @param facts what its compilation found, each a keyword and words, such as a constant's value
 */
public record Entry(
    String fileName, SortedMap<String, String> digests, NavigableSet<String> facts, String source) {

  /** The extension of the resource, which lies beside each top-level class of the file. */
  public static final String EXTENSION = ".fluxion";

  private static final String FILE = "file ";
  private static final String CLASS = "class ";

  public byte[] encode() {
    StringBuilder text = new StringBuilder(FILE + fileName + "\n");
    digests.forEach((name, digest) -> text.append(CLASS + name + " " + digest + "\n"));
    facts.forEach(fact -> text.append(fact).append('\n'));
    return Envelope.seal(text + "\n" + source);
  }

  public static Entry decode(byte[] bytes) throws Unusable {
    String[] headAndSource = Envelope.open(bytes).split("\n\n", 2);
    List<String> lines = List.of(headAndSource[0].split("\n", -1));
    SortedMap<String, String> digests = new TreeMap<>();
    NavigableSet<String> facts = new TreeSet<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] words = line.split(" ", -1);
      if (line.startsWith(CLASS) && words.length == 3) {
        digests.put(words[1], words[2]);
      } else {
        facts.add(line);
      }
    }
    if (headAndSource.length < 2 || !lines.get(0).startsWith(FILE) || digests.isEmpty()) {
      throw Unusable.damaged();
    }
    return new Entry(lines.get(0).substring(FILE.length()), digests, facts, headAndSource[1]);
  }

  /** The words after the keyword, for each fact that has this keyword and that many words. */
  public List<List<String>> facts(String keyword, int words) {
    return facts.stream()
        .map(fact -> List.of(fact.split(" ", -1)))
        .filter(parts -> parts.size() == words + 1 && parts.get(0).equals(keyword))
        .map(parts -> parts.subList(1, parts.size()))
        .toList();
  }

  public static String digest(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
