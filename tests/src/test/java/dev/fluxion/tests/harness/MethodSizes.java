package dev.fluxion.tests.harness;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Reads the length of each method's bytecode from a class file (JVMS chapter 4). */
public final class MethodSizes {
  private final ByteBuffer bytes;
  private final Map<Integer, String> texts = new HashMap<>();

  private MethodSizes(byte[] classFile) {
    bytes = ByteBuffer.wrap(classFile);
  }

  /** Bytes by method name and descriptor. */
  public static Map<String, Integer> of(byte[] classFile) {
    return new MethodSizes(classFile).read();
  }

  /** The methods of all generated classes and of the classes nested in them. */
  public static Map<String, Integer> ofGenerated(Compilation compilation) {
    Map<String, Integer> sizes = new TreeMap<>();
    compilation.classBytes().forEach((className, classFile) -> {
      if (compilation.generatedSources().containsKey(className.replaceFirst("\\$.*", ""))) {
        of(classFile).forEach((method, size) -> sizes.put(className + "." + method, size));
      }
    });
    return sizes;
  }

  private Map<String, Integer> read() {
    skip(8); // Magic number and version.
    readConstantPool();
    skip(6); // Flags, this class and superclass.
    skip(2 * unsignedShort()); // Interfaces.
    readMembers(); // Fields, which have no code.
    return readMembers();
  }

  private void readConstantPool() {
    int count = unsignedShort();
    int index = 1;
    while (index < count) {
      int tag = bytes.get();
      switch (tag) {
        case 1 -> {
          byte[] text = new byte[unsignedShort()];
          bytes.get(text);
          texts.put(index, new String(text, StandardCharsets.UTF_8));
        }
        case 7, 8, 16, 19, 20 -> skip(2);
        case 15 -> skip(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> skip(4);
        case 5, 6 -> skip(8);
        default -> throw new IllegalArgumentException("Unknown constant pool tag " + tag);
      }
      index += tag == 5 || tag == 6 ? 2 : 1; // Longs and doubles take two entries.
    }
  }

  private Map<String, Integer> readMembers() {
    Map<String, Integer> sizes = new TreeMap<>();
    for (int members = unsignedShort(); members > 0; members--) {
      skip(2); // Flags.
      String member = texts.get(unsignedShort()) + texts.get(unsignedShort());
      for (int attributes = unsignedShort(); attributes > 0; attributes--) {
        String attribute = texts.get(unsignedShort());
        int length = bytes.getInt();
        if (attribute.equals("Code")) {
          sizes.put(member, bytes.getInt(bytes.position() + 4)); // After max_stack and max_locals.
        }
        skip(length);
      }
    }
    return sizes;
  }

  private int unsignedShort() {
    return Short.toUnsignedInt(bytes.getShort());
  }

  private void skip(int count) {
    bytes.position(bytes.position() + count);
  }
}
