package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.StripRoutine;
import dev.fluxion.processor.graph.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Does the steps of a SIMD loop by calls of the runtime's {@code Lanewise}, with the same bits. The JIT
 * compiles those once for all programs, where each loop costs it up to a tenth of a second.
 *
 * <p>A value stays a formula for as long as its user can absorb that. It is computed when it is stored, is
 * used again, or reads what is about to be overwritten.
 */
final class Fusion {
  private static final Map<Op, StripRoutine> FUNCTIONS = Map.of(
      Primitive.DIVIDE,
      StripRoutine.DIVIDE,
      MathFunction.MAX.op(),
      StripRoutine.MAX,
      MathFunction.MIN.op(),
      StripRoutine.MIN,
      MathFunction.ABS.op(),
      StripRoutine.ABS,
      MathFunction.SQRT.op(),
      StripRoutine.SQRT);

  private final Block block;
  private final SumWriter writer;

  /** What later groups need, and is not yet in its array. */
  private final Set<Value> exports;

  private final Map<Value, Integer> usesLeft = new HashMap<>();
  private final Map<Value, Formula> formulas = new LinkedHashMap<>();

  /** What the current step's formula reads. */
  private BitSet read = new BitSet();

  /** A function of terms that are arrays, or without one, a sum of any terms. */
  private record Formula(@Nullable StripRoutine function, List<Term> terms, BitSet read) {
    boolean isTerm() {
      return function == null && terms.size() == 1;
    }

    Term first() {
      return terms.get(0);
    }
  }

  private Fusion(Block block, List<Value> exports) {
    this.block = block;
    this.exports = new LinkedHashSet<>(exports);
    writer = new SumWriter(block);
  }

  /**
   * Gives the calls, unless they would pass over memory much more often than the loop does.
   *
   * @param exports the results that are to end up in their arrays
   */
  static Optional<List<Node>> of(Block block, List<Schedule.Step> steps, List<Value> exports) {
    List<Node> nodes = Lists.map(steps, Schedule.Step::node);
    if (!nodes.stream().allMatch(Fusion::hasKernel)) {
      return Optional.empty();
    }
    Fusion fusion = new Fusion(block, exports);
    Region calls = block.storage.scoped(() -> {
      fusion.run(steps);
      return List.of();
    });
    return fusion.writer.passes() <= mostPasses(block, nodes, exports)
        ? Optional.of(calls.nodes())
        : Optional.empty();
  }

  private static boolean hasKernel(Node node) {
    return !node.is(MathFunction.FMA.op())
        && (node.results().isEmpty() ? node.lastOperand() : node.result()).type() == Scalar.DOUBLE;
  }

  /** A call costs about what a loop pays for a store, for two loads, or to start and end. */
  private static long mostPasses(Block block, List<Node> nodes, List<Value> exports) {
    Set<Value> inputs = new LinkedHashSet<>();
    nodes.forEach(node -> inputs.addAll(Lists.filter(numbersOf(node), block.variance::varies)));
    nodes.forEach(node -> node.results().forEach(inputs::remove));
    int loads = inputs.size()
        + Lists.filter(nodes, node -> node.op() instanceof Memory && !node.is(Memory.STORE))
            .size();
    int stores =
        exports.size() + Lists.filter(nodes, node -> node.op().writes()).size();
    return stores + loads / 2 + 1L;
  }

  private static List<Value> numbersOf(Node node) {
    return Lists.from(node.operands(), node.op() instanceof Memory ? 2 : 0);
  }

  private void run(List<Schedule.Step> steps) {
    exports.forEach(value -> usesLeft.put(value, 1));
    steps.forEach(step -> numbersOf(step.node()).forEach(v -> usesLeft.merge(v, 1, Integer::sum)));
    for (Schedule.Step step : steps) {
      Node node = step.node();
      block.builder.at(node.origin());
      read = (BitSet) step.touch().read().clone();
      if (node.op().writes()) {
        store(node, step.touch().written());
      } else if (usesLeft.containsKey(node.result())) {
        formulas.put(node.result(), formulaOf(node));
      }
    }
    List.copyOf(exports).forEach(this::compute);
    writer.flush();
  }

  private Formula formulaOf(Node node) {
    StripRoutine function = FUNCTIONS.get(node.op());
    if (function != null) {
      return new Formula(function, Lists.map(node.operands(), v -> array(use(v))), read);
    } else if (node.is(Memory.LOAD)) {
      return sum(List.of(Term.of(node.operand(0))));
    }
    Formula left = use(node.operand(0));
    return switch ((Primitive) node.op()) {
      case ADD -> plus(left, use(node.operand(1)));
      case SUBTRACT -> plus(left, negated(use(node.operand(1))));
      case NEGATE -> negated(left);
      case MULTIPLY -> times(term(left), term(use(node.operand(1))));
      case CONVERT -> new Formula(left.function(), left.terms(), read);
      default -> throw new IllegalStateException("no kernel for " + node);
    };
  }

  private Formula plus(Formula left, Formula right) {
    boolean swap = left.isTerm() && !right.isTerm();
    Formula longer = swap ? right : left;
    List<Term> start = longer.function() == null ? longer.terms() : List.of(term(longer));
    return sum(Lists.concat(start, List.of(term(swap ? left : right))));
  }

  private Formula negated(Formula formula) {
    return sum(List.of(term(formula).negated()));
  }

  private Formula times(Term left, Term right) {
    boolean swap = !right.isUnscaled() && (left.isUnscaled() || left.degree() > right.degree());
    Term scaled = swap ? right : left;
    Term factor = swap ? left : right;
    return sum(List.of((scaled.degree() < 2 ? scaled : array(sum(List.of(scaled))))
        .times(factor.isUnscaled() ? factor : array(sum(List.of(factor))))));
  }

  private Formula sum(List<Term> terms) {
    return new Formula(null, terms, read);
  }

  private Term term(Formula formula) {
    return formula.isTerm() ? formula.first() : array(formula);
  }

  private Term array(Formula formula) {
    return formula.isTerm() && formula.first().isArray()
        ? formula.first()
        : write(formula, writer.temporary());
  }

  private Term write(Formula formula, Value out) {
    StripRoutine function = formula.function();
    if (function == null) {
      writer.sum(formula.terms(), out);
    } else {
      writer.apply(function, formula.terms(), out);
    }
    return Term.of(out);
  }

  /** Gives a value's formula, which is a mere array or number if anything else needs the value too. */
  private Formula use(Value value) {
    Formula formula = formulas.get(value);
    if (formula != null
        && Maps.get(usesLeft, value) > 1
        && !(formula.isTerm() && (formula.first().isArray() || formula.first().degree() == 0))) {
      compute(value);
    }
    return take(value);
  }

  private Formula take(Value value) {
    Formula formula = formulas.get(value);
    if (formula == null) {
      return sum(List.of(
          block.variance.varies(value)
              ? Term.of(block.storage.homeOf(value).array())
              : Term.uniform(value)));
    } else if (usesLeft.merge(value, -1, Integer::sum) == 0) {
      formulas.remove(value);
    }
    read.or(formula.read());
    return formula;
  }

  /** Puts a value in an array of its own. */
  private void compute(Value value) {
    Value out = exports.remove(value) ? block.storage.homeOf(value).array() : writer.temporary();
    Term computed = write(Maps.get(formulas, value), out);
    formulas.put(value, new Formula(null, List.of(computed), new BitSet()));
  }

  private void store(Node node, BitSet written) {
    Value value = node.lastOperand();
    Term target = Term.of(node.operand(0));
    boolean overwrites = node.is(Memory.STORE);
    Formula formula = overwrites
        ? take(value)
        : plus(sum(List.of(target)), node.is(Memory.DEDUCT) ? negated(use(value)) : use(value));
    // Any other use of what is stored can read it there.
    boolean usedAgain = overwrites && formulas.remove(value) != null;
    Lists.filter(formulas.keySet(), other -> Maps.get(formulas, other).read().intersects(written))
        .forEach(this::compute);
    List<Term> terms = formula.terms();
    if (!overwrites
        && terms.size() == 2
        && terms.get(0).equals(target)
        && terms.get(1).degree() == 1
        && !read.intersects(written)) {
      writer.add(terms.get(1), target.array());
    } else {
      write(formula, target.array());
    }
    if (usedAgain) {
      formulas.put(value, new Formula(null, List.of(target), written));
    }
  }
}
