package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;

/**
 * A value that a loop carries only to combine it with one term after another, so that the terms may
 * be combined in groups.
 *
 * @param op the operation that combines two partial results, or the comparison that picks one
 * @param totalFirst whether the running total is the operation's first operand, which wins ties
 */
public record Reduction(Op op, boolean totalFirst) {
  public static final Reduction SUM = new Reduction(Primitive.ADD, true);

  /** How a loop combines the value that it carries at a position, if that is all it does with it. */
  public static Optional<Reduction> of(Loop loop, int position) {
    List<Reduction> kinds = new ReductionChain(call -> Optional.empty()).kinds(loop, position);
    return kinds.size() == 1 ? Optional.of(kinds.get(0)) : Optional.empty();
  }

  /**
   * The ways in which a loop and its callees combine the value that it carries at a position. There
   * are none if they do anything else with it.
   */
  public static List<Reduction> allOf(Loop loop, int position, Program program) {
    return new ReductionChain(call -> Optional.of(program.callee(call))).kinds(loop, position);
  }

  /** The reduction that a node is a step of, if the running total is at an operand's position. */
  public static Optional<Reduction> through(Node step, int position) {
    boolean first = position == 0;
    if (step.op() instanceof Library library) {
      return switch (library.name()) {
        case "max", "min" ->
          Optional.of(new Reduction(new Library(Library.MATH, library.name(), false), first));
        case "sum" -> Optional.of(SUM);
        case "fma" -> position == 2 ? Optional.of(SUM) : Optional.empty();
        default -> Optional.empty();
      };
    }
    if (!(step.op() instanceof Primitive op)) {
      return Optional.empty();
    }
    return switch (op) {
      case ADD, MULTIPLY, AND, OR, XOR -> Optional.of(new Reduction(op, true));
      case SUBTRACT -> first ? Optional.of(SUM) : Optional.empty();
      case DIVIDE ->
        first && step.result().type().isFloating()
            ? Optional.of(new Reduction(Primitive.MULTIPLY, true))
            : Optional.empty();
      default -> Optional.empty();
    };
  }

  /** The total of no terms. */
  public Value identity(Type type) {
    if (op == Primitive.MULTIPLY) {
      return Value.number(type, 1);
    } else if (op == Primitive.AND) {
      return type == Scalar.BOOLEAN ? Value.TRUE : Value.number(type, -1);
    } else if (op instanceof Primitive primitive && !primitive.isOrdering()) {
      return Value.zero(type);
    }
    boolean maximum = op instanceof Library library
        ? library.name().equals("max")
        : op == Primitive.LESS || op == Primitive.LESS_EQUAL;
    return Value.number(type, maximum ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
  }

  public Value combine(Builder builder, Value total, Value term) {
    if (op instanceof Primitive comparison && comparison.isOrdering()) {
      return builder.select(builder.compare(comparison, total, term), term, total);
    }
    return totalFirst ? builder.apply(op, total, term) : builder.apply(op, term, total);
  }
}
