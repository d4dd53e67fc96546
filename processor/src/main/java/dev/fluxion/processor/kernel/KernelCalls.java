package dev.fluxion.processor.kernel;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The kernel calls that do the work of a loop, as its {@link LoopAlgebra} describes it. */
final class KernelCalls {
  private final Builder builder;
  private final LoopAlgebra algebra;
  private final Temporaries temporaries;
  private final Value lowest;
  private final Value count;

  /** The updates that no call has made yet. */
  private final List<LoopAlgebra.Update> pending;

  private KernelCalls(Builder builder, LoopAlgebra algebra, Value lowest, Value count) {
    this.builder = builder;
    this.algebra = algebra;
    this.lowest = lowest;
    this.count = count;
    temporaries = algebra.numbers.temporaries;
    pending = new ArrayList<>(algebra.updates);
  }

  /** Emits the calls for a loop of {@code count} iterations, and gives its results. */
  static List<Value> emit(Loop loop, Value count, LoopAlgebra algebra, Builder builder) {
    Value lowest = loop.lowest(builder);
    Temporaries temporaries = algebra.numbers.temporaries;
    if (temporaries.sums.isEmpty()) {
      return new KernelCalls(builder, algebra, lowest, count).emit(loop.initial());
    }
    builder.node(
        Routine.SCRATCH,
        List.of(Value.integer(temporaries.length())),
        List.of(temporaries.scratch));
    Value left = Value.named(Scalar.INT, "left");
    List<Value> totals = Lists.map(loop.carried(), Value::fresh);
    Region block = builder.region(() -> {
      Value length = builder.apply(MathFunction.MIN.op(), left, Value.integer(Temporaries.BLOCK));
      Value start = builder.add(lowest, builder.subtract(left, length));
      return new KernelCalls(
              builder, algebra, start.suggestName("start"), length.suggestName("block"))
          .emit(totals);
    });
    return builder
        .loop(
            Control.For.by(-Temporaries.BLOCK),
            Lists.concat(List.of(count, Value.integer(0)), loop.initial()),
            Lists.concat(List.of(left), totals),
            block)
        .results();
  }

  private List<Value> emit(List<Value> initial) {
    temporaries.sums.forEach(this::evaluate);
    List<Value> totals = new ArrayList<>();
    for (int i = 0; i < initial.size(); i++) {
      Value total = initial.get(i);
      for (Term term : algebra.termsAddedTo(i).orElseThrow()) {
        total = builder.add(
            total, builder.apply(Primitive.TIMES, term.coefficient(), sumOf(term.lanes())));
      }
      totals.add(total);
    }
    while (!pending.isEmpty()) {
      gather(pending.remove(0));
    }
    algebra.cleared.forEach(lane -> call(Routine.CLEAR, List.of(), List.of(lane)));
    algebra.lateUpdates.forEach(update -> add(update.term(), update.target()));
    return totals;
  }

  /** One term sets the temporary, with a constant if it has room for one, and the others add to it. */
  private void evaluate(Lane temporary, List<Term> sum) {
    List<Term> rest = new ArrayList<>(sum);
    Term first = take(rest, term -> !term.lanes().isEmpty()).orElseThrow();
    List<Lane> lanes = Lists.concat(first.lanes(), List.of(temporary));
    if (first.lanes().size() == 2) {
      call(Routine.SET_PRODUCT, List.of(first.coefficient()), lanes);
    } else {
      Value constant = take(rest, term -> term.lanes().isEmpty())
          .map(Term::coefficient)
          .orElse(Value.zero(Scalar.DOUBLE));
      call(Routine.SET_AFFINE, List.of(first.coefficient(), constant), lanes);
    }
    rest.forEach(term -> add(term, temporary));
  }

  /** A dot product takes along an axpy that reads one of its lanes. */
  private Value sumOf(List<Lane> lanes) {
    if (lanes.isEmpty()) {
      return builder.convert(count, Scalar.DOUBLE);
    } else if (lanes.size() == 1) {
      return builder.value(Routine.SUM, Scalar.DOUBLE, operands(List.of(), lanes));
    }
    return take(
            pending, update -> isAxpy(update) && lanes.containsAll(update.term().lanes()))
        .map(axpy -> {
          Lane shared = axpy.term().lanes().get(0);
          List<Lane> all = List.of(shared, lanes.get(1 - lanes.indexOf(shared)), axpy.target());
          return builder.value(
              Routine.DOT_AXPY, Scalar.DOUBLE, operands(List.of(axpy.term().coefficient()), all));
        })
        .orElseGet(() -> builder.value(Routine.DOT, Scalar.DOUBLE, operands(List.of(), lanes)));
  }

  /** Two axpys to neighbouring elements become one pass, in which each element fetches both terms. */
  private void gather(LoopAlgebra.Update update) {
    Lane target = update.target();
    take(pending, other -> isAxpy(update) && isAxpy(other) && other.target().isBeside(target))
        .ifPresentOrElse(
            other -> call(
                Routine.GATHER,
                List.of(
                    update.term().coefficient(),
                    other.term().coefficient(),
                    Value.integer(
                        other.target().offset().constant() - target.offset().constant())),
                List.of(update.term().lanes().get(0), other.term().lanes().get(0), target)),
            () -> add(update.term(), target));
  }

  private static boolean isAxpy(LoopAlgebra.Update update) {
    return update.term().lanes().size() == 1;
  }

  private void add(Term term, Lane target) {
    Routine kernel = List.of(Routine.ADD_CONSTANT, Routine.AXPY, Routine.MULTIPLY_ADD)
        .get(term.lanes().size());
    call(kernel, List.of(term.coefficient()), Lists.concat(term.lanes(), List.of(target)));
  }

  private void call(Routine kernel, List<Value> numbers, List<Lane> lanes) {
    builder.node(kernel, operands(numbers, lanes), List.of());
  }

  private List<Value> operands(List<Value> numbers, List<Lane> lanes) {
    List<Value> operands = new ArrayList<>(numbers);
    for (Lane lane : lanes) {
      operands.addAll(
          lane.from(temporaries.sums.containsKey(lane) ? Value.integer(0) : lowest, builder));
    }
    operands.add(count);
    return operands;
  }

  /** Removes the first item that passes a test. */
  private static <T> Optional<T> take(List<T> items, Predicate<T> test) {
    Optional<T> found = items.stream().filter(test).findFirst();
    found.ifPresent(items::remove);
    return found;
  }
}
