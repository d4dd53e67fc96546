package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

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
    Chain chain = new Chain(loop.carried().get(position));
    boolean reduces =
        chain.follow(loop) && chain.links.contains(loop.body().yields().get(position));
    return reduces && chain.kinds.size() <= 1
        ? Optional.of(chain.kinds.stream().findFirst().orElse(SUM))
        : Optional.empty();
  }

  /** Whether an operation is one that reductions are made of. */
  public static boolean isCombination(Op op) {
    return Chain.kindOf(op, true).isPresent();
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

  /** Follows a running total through a loop's body. */
  private static final class Chain {
    private final Set<Value> links = new HashSet<>();
    private final Set<Reduction> kinds = new HashSet<>();
    private final Map<Value, Node> comparisons = new HashMap<>();

    Chain(Value start) {
      links.add(start);
    }

    /** Whether the loop does nothing with the links but combine and carry them. */
    boolean follow(Loop loop) {
      if (!loop.node().regions().stream().allMatch(this::follow)) {
        return false;
      }
      List<Value> yields = loop.body().yields();
      return loop.body().alwaysThrows()
          || IntStream.range(0, yields.size())
              .allMatch(i ->
                  links.contains(yields.get(i)) == links.contains(loop.carried().get(i)));
    }

    private boolean follow(Region region) {
      return region.nodes().stream().allMatch(this::follow)
          && region.yields().stream().noneMatch(comparisons::containsKey);
    }

    private boolean follow(Node node) {
      if (node.operands().stream().anyMatch(comparisons::containsKey)) {
        return followChoice(node);
      } else if (node.is(Control.IF)) {
        return !links.contains(node.operand(0)) && followBranch(node);
      } else if (node.isLoop()) {
        return followInner(new Loop(node));
      }
      List<Value> linked = Lists.filter(node.operands(), links::contains);
      if (linked.isEmpty()) {
        return true;
      }
      boolean first = links.contains(node.operand(0));
      if (linked.size() > 1 || node.results().size() != 1) {
        return false;
      }
      if (node.op() instanceof Primitive primitive && primitive.isOrdering()) {
        comparisons.put(node.result(), node);
        return true;
      }
      links.add(node.result());
      if (node.is(Primitive.CONVERT)) {
        return node.result().type().isFloating() && node.operand(0).type().isFloating();
      }
      Optional<Reduction> kind = kindOf(node.op(), first);
      kind.ifPresent(kinds::add);
      return kind.isPresent();
    }

    private static Optional<Reduction> kindOf(Op op, boolean first) {
      if (op instanceof Library library) {
        return library.name().equals("max") || library.name().equals("min")
            ? Optional.of(new Reduction(new Library(Library.MATH, library.name(), false), first))
            : Optional.empty();
      }
      if (op == Primitive.ADD || (op == Primitive.SUBTRACT && first)) {
        return Optional.of(SUM);
      }
      boolean associative = op == Primitive.MULTIPLY
          || op == Primitive.AND
          || op == Primitive.OR
          || op == Primitive.XOR;
      return associative ? Optional.of(new Reduction(op, true)) : Optional.empty();
    }

    private boolean followBranch(Node branch) {
      if (!branch.regions().stream().allMatch(this::follow)) {
        return false;
      }
      List<Region> arms = Lists.filter(branch.regions(), arm -> !arm.alwaysThrows());
      for (int i = 0; i < branch.results().size(); i++) {
        int position = i;
        long linked = arms.stream()
            .filter(arm -> links.contains(arm.yields().get(position)))
            .count();
        if (linked > 0 && linked < arms.size()) {
          return false;
        } else if (linked > 0) {
          links.add(branch.results().get(i));
        }
      }
      return true;
    }

    /** Accepts {@code if (term > total) total = term} and its like. */
    private boolean followChoice(Node branch) {
      if (!branch.is(Control.IF)
          || branch.results().size() != 1
          || branch.regions().stream().anyMatch(arm -> !arm.nodes().isEmpty())) {
        return false;
      }
      Node comparison = Maps.get(comparisons, branch.operand(0));
      boolean totalFirst = links.contains(comparison.operand(0));
      Primitive op =
          totalFirst ? (Primitive) comparison.op() : ((Primitive) comparison.op()).mirrored();
      List<Value> chosen = Lists.map(branch.regions(), arm -> arm.yields().get(0));
      if (!new HashSet<>(chosen).equals(new HashSet<>(comparison.operands()))) {
        return false;
      }
      links.add(branch.result());
      boolean keepsTotal = links.contains(chosen.get(0));
      kinds.add(new Reduction(keepsTotal ? op.opposite() : op, true));
      return true;
    }

    private boolean followInner(Loop loop) {
      if (loop.isCounted() && (links.contains(loop.from()) || links.contains(loop.to()))) {
        return false;
      }
      for (int i = 0; i < loop.initial().size(); i++) {
        if (links.contains(loop.initial().get(i))) {
          links.add(loop.carried().get(i));
          links.add(loop.node().results().get(i));
        }
      }
      return follow(loop)
          && (loop.isCounted() || !links.contains(loop.test().yields().get(0)));
    }
  }
}
