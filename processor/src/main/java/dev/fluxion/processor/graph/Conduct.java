package dev.fluxion.processor.graph;

import java.util.EnumSet;
import java.util.Set;

/**
 * What foreign code may do. Whatever is not listed, it does not do.
 *
 * @param field the field that it reads or writes, or the empty string
 * @param onlyRead the positions of array operands that {@link Trait#KEEPS_ARRAYS} spares
 */
public record Conduct(Set<Trait> traits, String field, Set<Integer> onlyRead) {

  /** One thing that foreign code may do. */
  public enum Trait {
    /** Has no effect, cannot throw, and always gives the same result for the same operands. */
    REPEATABLE,
    /** Reads the state of objects, which earlier code may have changed. */
    OBSERVES,
    /** Reads any field or shared array. */
    OBSERVES_ALL,
    /** Reads text that earlier code may have left in a builder, a stream or a file. */
    READS_TEXT,
    /** Writes its operands out as text. */
    LEAKS_TEXT,
    /** Leaves that text where the program can read it back, as a log or the console does not. */
    KEEPS_TEXT,
    /** Leaves its operands behind, in an object. */
    LEAKS,
    /** Leaves its operands behind, in any field or shared array. */
    LEAKS_ANYWHERE,
    /** Writes arrays that foreign code can reach. */
    CLOBBERS,
    /** Keeps its array operands, and lets foreign code read and write them from then on. */
    KEEPS_ARRAYS,
    /** Gives a result that reads its array operands later. */
    VIEWS_ARRAYS,
    /** Gives an array that nothing else refers to. */
    ALLOCATES,
    /** Gives an integer that holds the bits of a floating-point operand. */
    EXPOSES_BITS,
    /** Gives the floating-point number that an integer's bits spell. */
    READS_BITS,
    /** Advances the random generator that is its first operand. */
    DRAWS,
    READS_FIELD,
    WRITES_FIELD
  }

  /** Code whose result depends on its operands alone. It may throw. */
  public static final Conduct PURE = of();

  public static final Conduct UNKNOWN = of(
      Trait.OBSERVES,
      Trait.OBSERVES_ALL,
      Trait.READS_TEXT,
      Trait.READS_BITS,
      Trait.LEAKS,
      Trait.LEAKS_ANYWHERE,
      Trait.CLOBBERS,
      Trait.KEEPS_ARRAYS);

  public static Conduct of(Trait... traits) {
    return new Conduct(Set.of(traits), "", Set.of());
  }

  public static Conduct onField(Trait access, String field) {
    return new Conduct(Set.of(access), field, Set.of());
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public Conduct with(Trait trait) {
    return with(Set.of(trait));
  }

  /** The conduct of code that does this and also some other things. */
  public Conduct with(Set<Trait> others) {
    Set<Trait> more = EnumSet.noneOf(Trait.class);
    more.addAll(traits);
    more.addAll(others);
    return new Conduct(more, field, onlyRead);
  }

  /** Whether foreign code may hold on to the operand at this position, if it is an array. */
  public boolean keeps(int position) {
    return has(Trait.KEEPS_ARRAYS) && !onlyRead.contains(position);
  }
}
