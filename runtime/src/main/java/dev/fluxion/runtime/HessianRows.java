package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a Hessian from one Hessian-vector product for each number of the inputs. For generated code only. */
public final class HessianRows {
  private final List<Span> spans = new ArrayList<>();

  /** Closes the tensors that the run under way has been given. */
  private final List<Runnable> cleanUps = new ArrayList<>();

  private final SavedArrays written = new SavedArrays();

  /** Each throws if a run has changed an input in a way that cannot be put back. */
  private final List<Runnable> checks = new ArrayList<>();

  private final List<double[]> rows = new ArrayList<>();
  private double[] gradient = {};
  private double value;
  private int size;

  /** One input, whose numbers start at an offset among all. */
  private record Span(
      int offset,
      Function<DoubleSupplier, @Nullable Object> maker,
      BiConsumer<@Nullable Object, DoubleConsumer> reader,
      Consumer<@Nullable Object> closer) {}

  /** Starts with no inputs. */
  public HessianRows() {}

  /** Adds an input that is a number or an array of numbers. */
  public void input(Object numbers) {
    Object shape = Numbers.snapshot(numbers);
    spans.add(
        new Span(size, source -> Numbers.like(shape, source), Numbers::forEach, derivative -> {}));
    size += Numbers.count(numbers);
  }

  /** Adds an input that holds objects. */
  public void input(Structure structure, @Nullable Object input, String name) {
    Coordinates coordinates = new Coordinates(structure, input, name);
    double[] initial = collect(coordinates::forEachValue);
    spans.add(new Span(size, coordinates::derivative, coordinates::forEach, coordinates::discard));
    size += initial.length;
    coordinates.arrays().forEach(written::save);
    checks.add(() -> {
      if (!Arrays.equals(initial, collect(coordinates::forEachValue))) {
        throw new IllegalStateException(
            "A Hessian runs the method several times, but the method changes a field within %s. Take Hessian-vector products instead, each on a fresh copy."
                .formatted(name));
      }
    });
  }

  /** Notes an array that the method writes, which has to be put back before each further run. */
  public void restores(@Nullable Object array) {
    written.save(array);
  }

  /** Returns an input's part of the next unit direction. */
  public @Nullable Object direction(int input) {
    Span span = spans.get(input);
    int[] position = {span.offset()};
    Object direction = span.maker().apply(() -> position[0]++ == rows.size() ? 1 : 0);
    cleanUps.add(() -> span.closer().accept(direction));
    return direction;
  }

  /**
   * Takes the results for the last direction, and tells whether there is another.
   *
   * @param parts the derivative by each input, and then the product for each
   * @throws IllegalStateException if the method does not give the same value each time
   */
  public boolean add(double result, @Nullable Object... parts) {
    if (!rows.isEmpty() && Double.compare(result, value) != 0) {
      throw new IllegalStateException(
          "A Hessian runs the method several times, but it gave %s and then %s. Make it depend on its arguments alone, as by seeding its random generator inside it."
              .formatted(value, result));
    }
    value = result;
    if (rows.size() + 1 < size) {
      written.restore();
      checks.forEach(Runnable::run);
    }
    if (rows.isEmpty()) {
      gradient = flatten(parts, 0);
    }
    if (size > 0) {
      rows.add(flatten(parts, spans.size()));
    }
    for (int i = 0; i < parts.length; i++) {
      spans.get(i % spans.size()).closer().accept(parts[i]);
    }
    cleanUps.forEach(Runnable::run);
    cleanUps.clear();
    return rows.size() < size;
  }

  /** The same, for a result that is a tensor of one element. It stays open only after the last run. */
  public boolean add(Block result, @Nullable Object... parts) {
    boolean goesOn = add(result.toArray()[0], parts);
    if (goesOn) {
      result.close();
    }
    return goesOn;
  }

  /** Returns the gradient, after the last run. */
  public double[] gradient() {
    return gradient;
  }

  /** Returns the Hessian, after the last run. */
  public double[][] hessian() {
    return rows.toArray(double[][]::new);
  }

  private double[] flatten(@Nullable Object[] parts, int first) {
    return collect(action -> IntStream.range(0, spans.size())
        .forEach(i -> spans.get(i).reader().accept(parts[first + i], action)));
  }

  private static double[] collect(Consumer<DoubleConsumer> source) {
    DoubleStream.Builder numbers = DoubleStream.builder();
    source.accept(numbers);
    return numbers.build().toArray();
  }
}
