package dev.fluxion.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the fields that hold numbers in the instances of one class, in their shadows and in their
 * derivatives. All arrays list those fields in one order. For generated code only.
 */
public abstract class Layout {
  final Class<?> type;
  final Class<?> derivativeType;
  final List<String> names;

  /** Whether an instance is only a value, as a record or a box is. */
  final boolean isValue;

  private volatile @Nullable List<Structure> structures;

  /** Takes the names that messages use for the fields. */
  protected Layout(Class<?> type, Class<?> derivativeType, String... names) {
    this.type = type;
    this.derivativeType = derivativeType;
    this.names = List.of(names);
    isValue = type.isRecord() || type.getName().startsWith("java.");
  }

  /** Is not called before the generated class is initialised, as structures may be cyclic. */
  protected abstract List<Structure> fieldStructures();

  /** Reads an instance. */
  protected abstract @Nullable Object[] readValue(Object value);

  /** Makes a shadow whose derivatives are zero. */
  protected abstract Object blankShadow();

  /** Reads a shadow. */
  protected abstract @Nullable Object[] readShadow(Object shadow);

  /** Sets every field of a shadow. */
  protected abstract void writeShadow(Object shadow, @Nullable Object[] parts);

  /** Reads a derivative. By default, that is another instance. */
  protected @Nullable Object[] readDerivative(Object derivative) {
    return readValue(derivative);
  }

  /** Makes a derivative to be filled in, or gives null if derivatives are immutable. */
  protected @Nullable Object blankDerivative() {
    return null;
  }

  /** Gives {@code blank} filled in, or a new derivative if they are immutable. */
  protected abstract Object writeDerivative(@Nullable Object blank, @Nullable Object[] parts);

  final Structure structure(int field) {
    List<Structure> known = structures;
    if (known == null) {
      known = fieldStructures();
      structures = known;
    }
    return known.get(field);
  }
}
