package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Decides which nodes are written inside the expression that uses them. The others, the roots,
 * become statements. Whatever may throw or has an effect keeps its place in the order.
 */
final class Forest {
  private static final int LARGEST_TREE = 24;

  private final Map<Value, Integer> uses;
  private final Map<Value, Node> definitions;
  private final Set<Node> folded = new HashSet<>();
  private final Map<Node, Integer> sizes = new HashMap<>();
  private final Set<Node> conditionals = new HashSet<>();

  /** How freely a node may be moved, from most to least. */
  private enum Freedom {
    ANYWHERE,
    /** It reads memory, and cannot throw. */
    UNTIL_A_WRITE,
    /** It may throw, and writes nothing. */
    IN_ORDER,
    NOWHERE
  }

  Forest(Procedure procedure) {
    uses = procedure.body().useCounts();
    definitions = procedure.body().definitions();
    Region body = procedure.body();
    new Planter(body)
        .plant(body.yields(), body.yields().size() == 1 ? Freedom.NOWHERE : Freedom.ANYWHERE);
  }

  List<Node> roots(Region region) {
    return Lists.filter(region.nodes(), node -> !folded.contains(node));
  }

  /** The node that is written in the place of a value. */
  Optional<Node> foldedDefinition(Value value) {
    return Optional.ofNullable(definitions.get(value)).filter(folded::contains);
  }

  /** Whether a node is a branch that is written as a conditional expression. */
  boolean isConditional(Node node) {
    return conditionals.contains(node);
  }

  boolean isUsed(Value value) {
    return uses.containsKey(value);
  }

  /** Visits the values that the expression for a value reads from variables. */
  void forEachLeaf(Value value, Consumer<Value> visitor) {
    foldedDefinition(value)
        .ifPresentOrElse(node -> forEachLeaf(node, visitor), () -> visitor.accept(value));
  }

  void forEachLeaf(Node node, Consumer<Value> visitor) {
    node.operands().forEach(operand -> forEachLeaf(operand, visitor));
    node.regions().forEach(arm -> forEachLeaf(arm.yields().get(0), visitor));
  }

  private static Freedom freedomOf(Node node) {
    Set<Freedom> all = EnumSet.of(Freedom.ANYWHERE);
    node.forEachNode(inner -> all.add(ownFreedomOf(inner)));
    return Collections.max(all);
  }

  private static Freedom ownFreedomOf(Node node) {
    if (node.isPure() || node.is(Control.IF)) {
      return Freedom.ANYWHERE;
    } else if (node.op() instanceof Control || node.op() instanceof Op.Restore) {
      return Freedom.NOWHERE;
    } else if (!node.hasEffect()) {
      return Freedom.UNTIL_A_WRITE;
    }
    return node.isRepeatable() || node.isRead() ? Freedom.IN_ORDER : Freedom.NOWHERE;
  }

  /** The least free node that may stand in an operand. */
  private static Freedom limitFor(Node node, int position) {
    boolean logical =
        (node.is(Primitive.AND) || node.is(Primitive.OR)) && node.result().type() == Scalar.BOOLEAN;
    if (position > 0 && (logical || node.is(Primitive.SELECT))) {
      // Java may skip this operand.
      return Freedom.UNTIL_A_WRITE;
    }
    if (node.op() instanceof ObjectOp.New made
        && made.code().parts().stream()
            .noneMatch(part ->
                part instanceof Template.Operand operand && operand.position() == position)) {
      // This operand is not written at all.
      return Freedom.UNTIL_A_WRITE;
    }
    if (node.op() instanceof Op.Save) {
      // Each operand is a push of its own, and a call between two would use the tape too.
      return Freedom.IN_ORDER;
    }
    // Java reads the element of "a[i] += x" before it evaluates x.
    return (node.op() instanceof Memory op && op.isUpdate())
            || node.op() instanceof ObjectOp.Accumulate
        ? Freedom.IN_ORDER
        : Freedom.NOWHERE;
  }

  /** Grows the trees of one region, from its last node to its first. */
  private final class Planter {
    private final List<Node> nodes;
    private final Map<Node, Integer> positions = new HashMap<>();
    private final List<Freedom> freedoms;
    private final NavigableSet<Integer> impure = new TreeSet<>();
    private final NavigableSet<Integer> writers = new TreeSet<>();
    private int root;
    private int size;

    Planter(Region region) {
      nodes = region.nodes();
      nodes.forEach(this::plantInside);
      freedoms = Lists.map(nodes, Forest::freedomOf);
      for (int i = 0; i < nodes.size(); i++) {
        positions.put(nodes.get(i), i);
        if (freedoms.get(i) != Freedom.ANYWHERE) {
          impure.add(i);
        }
        if (freedoms.get(i) == Freedom.NOWHERE) {
          writers.add(i);
        }
      }
    }

    private void plantInside(Node node) {
      for (int i = 0; i < node.regions().size(); i++) {
        Region region = node.region(i);
        boolean isTest = node.op() instanceof Control.While && i == 0;
        new Planter(region).plant(isTest ? region.yields() : List.of(), Freedom.NOWHERE);
      }
      if (node.is(Control.IF)
          && node.results().size() == 1
          && node.regions().stream().allMatch(arm -> isExpression(arm, node))) {
        int total = 1
            + node.regions().stream()
                .flatMap(arm -> roots(arm).stream())
                .mapToInt(n -> Maps.get(sizes, n))
                .sum();
        if (total <= LARGEST_TREE) {
          conditionals.add(node);
          sizes.put(node, total);
          node.regions().forEach(arm -> folded.addAll(arm.nodes()));
        }
      }
    }

    /** An arm that leaves a named variable as it is reads better as a statement. */
    private boolean isExpression(Region arm, Node branch) {
      List<Node> roots = roots(arm);
      Value yield = arm.yields().get(0);
      if (roots.isEmpty()) {
        return yield.name().isEmpty() || !yield.name().equals(branch.result().name());
      }
      Node only = roots.get(0);
      return roots.size() == 1
          && isFoldable(only)
          && only.result().equals(yield)
          && (only.role() != Role.LINEAR
              || only.origin().line().equals(branch.origin().line()));
    }

    /** Grows every tree, starting with those of some of the region's yields. */
    void plant(List<Value> yields, Freedom limit) {
      root = nodes.size();
      Lists.reversed(yields).forEach(value -> absorb(value, limit));
      for (root = nodes.size() - 1; root >= 0; root--) {
        Node node = nodes.get(root);
        if (!folded.contains(node)) {
          size = sizes.getOrDefault(node, 1);
          absorbOperands(node, Freedom.NOWHERE);
          sizes.put(node, size);
        }
      }
    }

    private void absorbOperands(Node node, Freedom limit) {
      if (node.op() instanceof Control.For) {
        Loop loop = new Loop(node);
        Node bound = definitions.get(loop.to());
        if (bound != null
            && (bound.is(Memory.LENGTH)
                || bound.is(Primitive.ADD)
                || bound.is(Primitive.SUBTRACT))) {
          absorbBound(loop.to(), bound);
        }
        absorb(loop.from(), limit);
      } else if (!(node.op() instanceof Control.While || node.op() instanceof Control.Fork)) {
        for (int i = node.operands().size() - 1; i >= 0; i--) {
          absorb(node.operand(i), Collections.min(List.of(limit, limitFor(node, i))));
        }
      }
    }

    /** A bound is evaluated for each iteration, so only a length and an offset go into it. */
    private void absorbBound(Value value, Node definition) {
      if (fold(value, Freedom.NOWHERE) && !definition.is(Memory.LENGTH)) {
        Node left = definitions.get(definition.operand(0));
        if (left != null && left.is(Memory.LENGTH)) {
          absorbBound(definition.operand(0), left);
        }
      }
    }

    private void absorb(Value value, Freedom limit) {
      if (fold(value, limit)) {
        absorbOperands(Maps.get(definitions, value), limit);
      }
    }

    private boolean fold(Value value, Freedom limit) {
      Node node = definitions.get(value);
      Integer position = positions.get(node);
      if (node == null || position == null || !value.name().isEmpty() || !isFoldable(node)) {
        return false;
      }
      Freedom freedom = freedoms.get(position);
      Integer obstacle = (freedom == Freedom.UNTIL_A_WRITE ? writers : impure).lower(root);
      boolean underOwnQuote = node.role() != Role.LINEAR
          || (root < nodes.size()
              && node.origin().line().equals(nodes.get(root).origin().line()));
      int grown = size + sizes.getOrDefault(node, 1);
      if (freedom.compareTo(limit) > 0
          || (freedom != Freedom.ANYWHERE && obstacle != null && obstacle > position)
          || !underOwnQuote
          || grown > LARGEST_TREE) {
        return false;
      }
      size = grown;
      folded.add(node);
      impure.remove(position);
      writers.remove(position);
      return true;
    }

    private boolean isFoldable(Node node) {
      return node.results().size() == 1
          && uses.getOrDefault(node.result(), 0) == 1
          && (node.regions().isEmpty() || conditionals.contains(node))
          && !(node.op() instanceof Op.Restore);
    }
  }
}
