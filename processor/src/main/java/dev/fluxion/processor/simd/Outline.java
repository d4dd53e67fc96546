package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Cuts a strip's function into small ones. The JIT takes seconds over a method with dozens of hot loops,
 * starts again for each that is entered in the meantime, and runs out of budget to vectorise them.
 */
final class Outline {
  /** So few loops over lanes may stay in one function. */
  private static final int MOST_LOOPS = 2;

  private static final int MOST_PARAMETERS = 100;

  private final Procedure strip;
  private final Predicate<Node> isOverLanes;
  private final Builder builder;
  private final List<Procedure> functions = new ArrayList<>();

  private Outline(Procedure strip, Predicate<Node> isOverLanes) {
    this.strip = strip;
    this.isOverLanes = isOverLanes;
    builder = new Builder(strip.origin(), Role.DERIVED);
  }

  /** Gives the strip's function, and then those that it calls. */
  static List<Procedure> run(Procedure strip, Predicate<Node> isOverLanes) {
    Outline pass = new Outline(strip, isOverLanes);
    Procedure rest = strip.withBody(pass.cut(strip.body()));
    return Lists.concat(List.of(rest), pass.functions);
  }

  /** Takes the other loops out of a function's body, and then those over lanes if they are many. */
  private Region cut(Region body) {
    Region flat = extract(body, node -> node.isLoop() && !isOverLanes.test(node));
    return Lists.filter(flat.allNodes(), isOverLanes).size() > MOST_LOOPS
        ? extract(flat, isOverLanes)
        : flat;
  }

  private Region extract(Region region, Predicate<Node> chosen) {
    return new Region(Lists.map(region.nodes(), node -> extract(node, chosen)), region.yields());
  }

  private Node extract(Node node, Predicate<Node> chosen) {
    if (chosen.test(node) && node.inputs().size() <= MOST_PARAMETERS) {
      return isOverLanes.test(node)
          ? call(node, nameFor(node), "A step for each lane of a strip in")
          : call(
              node.withRegions(Lists.map(node.regions(), this::cut)),
              strip.id().name() + "Loop",
              "An inner loop of a strip in");
    }
    return isOverLanes.test(node)
        ? node
        : node.withRegions(Lists.map(node.regions(), inner -> extract(inner, chosen)));
  }

  private Node call(Node loop, String name, String description) {
    List<Value> inputs = List.copyOf(loop.inputs());
    Procedure.Id id = strip.id().named(name, description);
    Procedure function = strip.with(id, inputs, new Region(List.of(loop), loop.results()));
    functions.add(new Cloner(builder).copy(function, id));
    return new Node(
        new Control.Call(id),
        inputs,
        loop.results(),
        List.of(),
        List.of(),
        loop.role(),
        loop.origin());
  }

  /** After the last thing that it writes. */
  private static String nameFor(Node loop) {
    List<Node> writes = new ArrayList<>();
    loop.forEachNode(node -> {
      if (node.op() instanceof Memory op && op.isElementAccess() && op.writes()) {
        writes.add(node);
      }
    });
    if (writes.isEmpty()) {
      return loop.anyNode(Node::isTape) ? "saveLanes" : "checkLanes";
    }
    Node last = writes.get(writes.size() - 1);
    String target = last.operand(0).label();
    return (last.is(Memory.STORE) ? "set" : "update")
        + Names.capitalised(target.isEmpty() ? "lanes" : target);
  }
}
