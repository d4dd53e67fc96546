package dev.fluxion.runtime;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The doubles and floats in a tree of boxes, arrays, tensors, lists and records, in order. */
final class Leaves {
  private static final ClassValue<Parts> RECORDS = new ClassValue<>() {
    @Override
    protected Parts computeValue(Class<?> type) {
      try {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
          fields.add(type.getDeclaredField(component.getName()));
        }
        Constructor<?> constructor = type.getDeclaredConstructor(
            fields.stream().map(Field::getType).toArray(Class<?>[]::new));
        constructor.setAccessible(true);
        fields.forEach(field -> field.setAccessible(true));
        return new Parts(fields, constructor);
      } catch (ReflectiveOperationException | InaccessibleObjectException e) {
        throw new IllegalArgumentException(
            "Cannot look into " + type.getName()
                + ". Open its package, or check an array of its numbers.",
            e);
      }
    }
  };

  final double[] numbers;
  final BitSet floats = new BitSet();
  private final @Nullable Object tree;
  private int count;

  private record Parts(List<Field> fields, Constructor<?> constructor) {}

  Leaves(@Nullable Object tree) {
    this.tree = tree;
    DoubleStream.Builder found = DoubleStream.builder();
    collect(tree, found);
    numbers = found.build().toArray();
  }

  private void collect(@Nullable Object node, DoubleStream.Builder found) {
    if (node instanceof double[] doubles) {
      Arrays.stream(doubles).forEach(found);
      count += doubles.length;
    } else if (node instanceof Block block) {
      double[] numbers = block.toArray();
      floats.set(count, count + numbers.length, block.holdsFloats());
      collect(numbers, found);
    } else if (isNumber(node)) {
      floats.set(count++, node instanceof Float);
      found.add(((Number) Objects.requireNonNull(node)).doubleValue());
    } else {
      children(node).forEach(child -> collect(child, found));
    }
  }

  private static boolean isNumber(@Nullable Object node) {
    return node instanceof Double || node instanceof Float;
  }

  private static List<@Nullable Object> children(@Nullable Object node) {
    List<@Nullable Object> children = new ArrayList<>();
    if (node instanceof List<?> list) {
      children.addAll(list);
    } else if (node instanceof Record) {
      for (Field field : RECORDS.get(node.getClass()).fields()) {
        children.add(Fields.read(field, node));
      }
    } else if (node != null && node.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(node); i++) {
        children.add(Array.get(node, i));
      }
    }
    return children;
  }

  /** A copy of the tree that has other numbers. */
  @Nullable
  Object with(double[] others) {
    return copy(tree, DoubleBuffer.wrap(others));
  }

  private static @Nullable Object copy(@Nullable Object node, DoubleBuffer numbers) {
    if (node instanceof double[] doubles) {
      double[] copy = new double[doubles.length];
      numbers.get(copy);
      return copy;
    } else if (isNumber(node) || node instanceof Block) {
      return Numbers.like(node, numbers::get);
    }
    List<@Nullable Object> children = children(node);
    children.replaceAll(child -> copy(child, numbers));
    if (node instanceof Record) {
      return construct(node.getClass(), children);
    } else if (node == null || !node.getClass().isArray()) {
      return node instanceof List ? children : node;
    }
    Object copy = Rows.blankLike(node);
    for (int i = 0; i < children.size(); i++) {
      Array.set(copy, i, children.get(i));
    }
    return copy;
  }

  private static Object construct(Class<?> type, List<@Nullable Object> components) {
    try {
      return RECORDS.get(type).constructor().newInstance(components.toArray());
    } catch (InvocationTargetException e) {
      throw Members.rethrow(Objects.requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The way to a number from the root, such as {@code .weights[2][0]}. */
  String path(int index) {
    StringBuilder path = new StringBuilder();
    Object node = tree;
    int rest = index;
    while (!isNumber(node) && !(node instanceof double[] || node instanceof Block)) {
      List<@Nullable Object> children = children(node);
      int position = 0;
      for (int size; rest >= (size = new Leaves(children.get(position)).count); position++) {
        rest -= size;
      }
      path.append(
          node instanceof Record
              ? "." + RECORDS.get(node.getClass()).fields().get(position).getName()
              : "[" + position + "]");
      node = children.get(position);
    }
    return isNumber(node) ? path.toString() : path + "[" + rest + "]";
  }
}
