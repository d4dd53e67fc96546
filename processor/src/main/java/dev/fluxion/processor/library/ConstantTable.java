package dev.fluxion.processor.library;

import dev.fluxion.processor.graph.Lists;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The constant pool of a class file. */
final class ConstantTable {
  private final @Nullable Object[] entries;

  /** A field or a method that code refers to. The owner of a dynamic call is empty. */
  record Reference(String owner, String name, String descriptor) {}

  private record Link(int first, int second) {}

  private final List<Integer> classes = new ArrayList<>();

  ConstantTable(DataInputStream in) throws IOException {
    entries = new Object[in.readUnsignedShort()];
    for (int i = 1; i < entries.length; i++) {
      int tag = in.readUnsignedByte();
      entries[i] = switch (tag) {
        case 1 -> in.readUTF();
        case 3 -> Integer.valueOf(in.readInt());
        case 4 -> Float.valueOf(in.readFloat());
        case 5 -> Long.valueOf(in.readLong());
        case 6 -> Double.valueOf(in.readDouble());
        case 7, 8, 16, 19, 20 -> new Link(in.readUnsignedShort(), 0);
        case 9, 10, 11, 12 -> new Link(in.readUnsignedShort(), in.readUnsignedShort());
        case 15 -> new Link(in.readUnsignedByte(), in.readUnsignedShort());
        case 17, 18 -> new Link(0, in.readInt() & 0xFFFF);
        default -> throw new IOException("a constant of unknown kind " + tag);
      };
      if (tag == 7) {
        classes.add(i);
      }
      i += tag == 5 || tag == 6 ? 1 : 0;
    }
  }

  String text(int index) {
    return (String) Objects.requireNonNull(entries[index]);
  }

  /** A binary name, or nothing but the empty string at index 0. */
  String className(int index) {
    return index == 0 ? "" : text(link(index).first()).replace('/', '.');
  }

  List<String> classNames() {
    return Lists.map(classes, this::className);
  }

  Optional<Number> number(int index) {
    return entries[index] instanceof Number number ? Optional.of(number) : Optional.empty();
  }

  Reference reference(int index) {
    Link member = link(link(index).second());
    return new Reference(
        className(link(index).first()), text(member.first()), text(member.second()));
  }

  private Link link(int index) {
    return (Link) Objects.requireNonNull(entries[index]);
  }
}
