package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An {@code int} as a constant plus multiples of other values, which overflows as Java's does. */
public record LinearForm(Map<Value, Integer> terms, int constant) {
  private static final int DEEPEST = 12;

  /** Takes a value apart as far as the given definitions go. */
  public static LinearForm of(
      Value value, Function<Value, Optional<Node>> definitions, UnaryOperator<Value> aliases) {
    Map<Value, Integer> terms = new LinkedHashMap<>();
    record Part(Value value, int factor, int depth) {}
    Deque<Part> pending = new ArrayDeque<>(List.of(new Part(value, 1, 0)));
    int constant = 0;
    while (!pending.isEmpty()) {
      Part part = pending.pop();
      Value atom = aliases.apply(part.value());
      Node node = part.depth() < DEEPEST ? definitions.apply(atom).orElse(null) : null;
      int factor = part.factor();
      int depth = part.depth() + 1;
      if (atom.isConstant()) {
        constant += factor * atom.number().intValue();
      } else if (node != null && (node.is(Primitive.ADD) || node.is(Primitive.SUBTRACT))) {
        pending.push(new Part(node.operand(1), node.is(Primitive.ADD) ? factor : -factor, depth));
        pending.push(new Part(node.operand(0), factor, depth));
      } else if (node != null && node.is(Primitive.MULTIPLY) && node.operand(0).isConstant()) {
        pending.push(
            new Part(node.operand(1), factor * node.operand(0).number().intValue(), depth));
      } else if (node != null && node.is(Primitive.MULTIPLY) && node.operand(1).isConstant()) {
        pending.push(
            new Part(node.operand(0), factor * node.operand(1).number().intValue(), depth));
      } else {
        terms.merge(atom, factor, Integer::sum);
      }
    }
    terms.values().removeIf(factor -> factor == 0);
    return new LinearForm(terms, constant);
  }

  /** Takes a value apart as far as the definitions within one region go. */
  public static LinearForm within(Value value, Map<Value, Node> definitions) {
    return of(value, atom -> Optional.ofNullable(definitions.get(atom)), UnaryOperator.identity());
  }

  /** The {@code x} of {@code x + constant}. */
  public Optional<Value> onlyAtom() {
    return terms.keySet().stream().filter(atom -> terms.equals(Map.of(atom, 1))).findFirst();
  }

  public int factorOf(Value atom) {
    return terms.getOrDefault(atom, 0);
  }

  /** This form with one of its atoms taken to be zero. */
  public LinearForm without(Value atom) {
    Map<Value, Integer> rest = new LinkedHashMap<>(terms);
    rest.remove(atom);
    return new LinearForm(rest, constant);
  }

  /** Computes {@code start} plus this form. */
  public Value addTo(Builder builder, Value start) {
    boolean known = start.isConstant();
    Value sum = known ? Value.integer(0) : start;
    for (Map.Entry<Value, Integer> term : terms.entrySet()) {
      Value product = builder.multiply(Value.integer(Math.abs(term.getValue())), term.getKey());
      sum = term.getValue() < 0 ? builder.subtract(sum, product) : builder.add(sum, product);
    }
    return builder.add(sum, Value.integer(constant + (known ? start.number().intValue() : 0)));
  }
}
