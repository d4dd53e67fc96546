package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;

/** Writes sums of {@link Term}s, added from left to right, as few calls of the runtime's {@code Lanewise}. */
final class SumWriter {
  private static final Value ZERO = Value.integer(0);

  private final Block block;
  private final Builder builder;

  /** The latest additions of multiples of one array to others, which wait in case enough come for one call. */
  private final List<Update> updates = new ArrayList<>();

  private int passes;

  private record Update(Value target, Term term) {}

  SumWriter(Block block) {
    this.block = block;
    builder = block.builder;
  }

  /** How many calls have been emitted. */
  int passes() {
    return passes;
  }

  Value temporary() {
    Value array = Value.named(new ArrayType(Scalar.DOUBLE), "lanes");
    block.storage.define(array);
    return array;
  }

  void apply(StripRoutine function, List<Term> operands, Value out) {
    flush();
    call(function, Lists.concat(Lists.map(operands, Term::array), List.of(out)));
  }

  /** Only the last call writes {@code out}, which may so be among the terms. */
  void sum(List<Term> terms, Value out) {
    flush();
    List<Term> rest = terms;
    for (int taken = reach(rest); taken < rest.size(); taken = reach(rest)) {
      Value partial = temporary();
      pass(rest.subList(0, taken), partial);
      rest = Lists.concat(List.of(Term.of(partial)), Lists.from(rest, taken));
    }
    pass(rest, out);
  }

  /** How many of the first terms one call can take. */
  private static int reach(List<Term> terms) {
    if (terms.size() > Jam.FACTOR
        && terms.get(0).isArray()
        && terms.stream().limit(Jam.FACTOR + 1).allMatch(term -> term.degree() == 1)) {
      return Jam.FACTOR + 1;
    }
    boolean pair = terms.size() > 1
        && (terms.get(0).degree() != terms.get(1).degree() || terms.get(0).degree() == 1);
    return pair ? 2 : 1;
  }

  private void pass(List<Term> terms, Value out) {
    Term first = terms.get(0);
    if (terms.size() > 2) {
      call(StripRoutine.GATHER, Lists.concat(first.arrays(), arguments(Lists.from(terms, 1), out)));
    } else if (terms.size() == 2) {
      Term second = terms.get(1);
      boolean ordered = first.degree() >= second.degree();
      pair(ordered ? first : second, ordered ? second : first, out);
    } else if (first.isArray()) {
      passes++;
      builder.effect(Memory.ARRAYCOPY, first.array(), ZERO, out, ZERO, Layout.WIDTH);
    } else if (first.degree() == 0) {
      call(StripRoutine.FILL, arguments(terms, out));
    } else {
      pair(first, Term.NOTHING, out);
    }
  }

  private void pair(Term higher, Term lower, Value out) {
    StripRoutine kernel = higher.degree() == 1
        ? lower.degree() == 0 ? StripRoutine.AFFINE : StripRoutine.COMBINE
        : lower.degree() == 0 ? StripRoutine.PRODUCT : StripRoutine.PRODUCT_PLUS;
    call(kernel, arguments(List.of(higher, lower), out));
  }

  /** Adds a multiple of an array to one that is certain to be another. */
  void add(Term term, Value target) {
    Update update = new Update(target, term);
    if (!updates.isEmpty()
        && !updates.get(0).term().arrays().equals(update.term().arrays())) {
      flush();
    }
    updates.add(update);
    if (updates.size() == Jam.FACTOR) {
      List<Value> arguments = new ArrayList<>(update.term().arrays());
      updates.forEach(
          each -> arguments.addAll(List.of(each.term().arguments(builder).get(0), each.target())));
      updates.clear();
      call(StripRoutine.SPREAD, arguments);
    }
  }

  /** Emits the additions that wait. */
  void flush() {
    updates.forEach(update -> pair(Term.of(update.target()), update.term(), update.target()));
    updates.clear();
  }

  private List<Value> arguments(List<Term> terms, Value out) {
    List<Value> arguments = new ArrayList<>();
    terms.forEach(term -> arguments.addAll(term.arguments(builder)));
    arguments.add(out);
    return arguments;
  }

  private void call(StripRoutine kernel, List<Value> arguments) {
    passes++;
    builder.node(kernel, arguments, List.of());
  }
}
