package dev.fluxion.runtime;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of a result or a derivative: that of a record, with the elements of its arrays. For generated code only. */
public final class Printout {
  /** A debugger or a log may ask for the text of millions of numbers. */
  private static final int LONGEST = 2000;

  private static final String OMITTED = "...";

  private final StringBuilder text = new StringBuilder();
  private final Set<Object> underWay = Collections.newSetFromMap(new IdentityHashMap<>());
  private final DerivativeFields fields;
  private final Class<?> home;

  private Printout(Lookup caller) {
    fields = new DerivativeFields(caller);
    home = caller.lookupClass().getNestHost();
  }

  /**
   * Returns the text.
   *
   * @param caller may reach the fields of the records and generated classes within
   */
  public static String of(Lookup caller, Object generated) {
    Printout printout = new Printout(caller);
    printout.print(generated);
    return printout.text.toString();
  }

  private void print(@Nullable Object value) {
    if (value == null) {
      text.append("null");
    } else if (underWay.add(value)) {
      printContents(value);
      underWay.remove(value);
    } else {
      text.append("(cycle)");
    }
  }

  private void printContents(Object value) {
    Class<?> type = value.getClass();
    if (type.isArray()) {
      printEach("[", Array.getLength(value), i -> print(Array.get(value, i)), "]");
    } else if (value instanceof List<?> list) {
      printContents(list.toArray());
    } else if (value instanceof Map<?, ?> map) {
      printNamed("{", map.keySet().toArray(), map.values().toArray(), "}");
    } else if (value instanceof Optional<?> box && box.isPresent()) {
      printEach("Optional[", 1, i -> print(box.get()), "]");
    } else if (type.getNestHost() == home
        || (type.isRecord() && type.getModule() == home.getModule())) {
      @Nullable Object[] values = fields.read(value);
      Object[] names =
          IntStream.range(0, values.length).mapToObj(i -> fields.name(type, i)).toArray();
      printNamed(type.getSimpleName() + "[", names, values, "]");
    } else {
      text.append(value);
    }
  }

  private void printNamed(
      String opening, @Nullable Object[] names, @Nullable Object[] values, String closing) {
    IntConsumer entry = i -> {
      text.append(names[i]).append('=');
      print(values[i]);
    };
    printEach(opening, values.length, entry, closing);
  }

  private void printEach(String opening, int count, IntConsumer item, String closing) {
    text.append(opening);
    for (int i = 0; i < count; i++) {
      text.append(i > 0 ? ", " : "");
      if (text.length() > LONGEST) {
        text.append(OMITTED);
        break;
      }
      item.accept(i);
    }
    text.append(closing);
  }
}
