package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Who calls whom. */
public final class CallGraph {
  private static final int LONGEST_CHAIN = 12;

  private final Program program;
  private final Map<Procedure.Id, List<Site>> sites = new HashMap<>();
  private final Map<Procedure.Id, List<Procedure.Id>> callees = new HashMap<>();
  private final Map<Procedure.Id, List<Procedure.Id>> components = new HashMap<>();
  private final List<List<Procedure.Id>> topDown = new ArrayList<>();

  /** A call, and the function that it stands in. */
  public record Site(Procedure.Id caller, Node call) {}

  public CallGraph(Program program) {
    this.program = program;
    for (Procedure procedure : program.procedures()) {
      procedure.body().forEachNode(node -> {
        if (node.op() instanceof Control.Invocation call) {
          Maps.add(sites, call.callee(), new Site(procedure.id(), node));
          Maps.add(callees, procedure.id(), call.callee());
        }
      });
    }
    findComponents();
  }

  /** Kosaraju's algorithm: in reverse postorder, each function collects its unclaimed callers. */
  private void findComponents() {
    for (Procedure.Id root : Lists.reversed(postorder())) {
      if (components.containsKey(root)) {
        continue;
      }
      List<Procedure.Id> component = new ArrayList<>(List.of(root));
      components.put(root, component);
      for (int i = 0; i < component.size(); i++) {
        for (Site site : sitesOf(component.get(i))) {
          if (components.putIfAbsent(site.caller(), component) == null) {
            component.add(site.caller());
          }
        }
      }
      topDown.add(component);
    }
  }

  private List<Procedure.Id> postorder() {
    record Visit(Procedure.Id id, Iterator<Procedure.Id> rest) {}
    Procedure.Id entry = program.entry().id();
    List<Procedure.Id> order = new ArrayList<>();
    Set<Procedure.Id> seen = new HashSet<>(List.of(entry));
    Deque<Visit> stack =
        new ArrayDeque<>(List.of(new Visit(entry, calleesOf(entry).iterator())));
    while (!stack.isEmpty()) {
      Visit top = stack.element();
      if (top.rest().hasNext()) {
        Procedure.Id next = top.rest().next();
        if (seen.add(next)) {
          stack.push(new Visit(next, calleesOf(next).iterator()));
        }
      } else {
        order.add(stack.pop().id());
      }
    }
    return order;
  }

  public List<Site> sitesOf(Procedure.Id id) {
    return sites.getOrDefault(id, List.of());
  }

  public List<Procedure.Id> calleesOf(Procedure.Id id) {
    return callees.getOrDefault(id, List.of());
  }

  /** The groups of functions that call each other, callers before callees. */
  List<List<Procedure.Id>> topDown() {
    return topDown;
  }

  /** Every function, after its callees unless they call it back. */
  public List<Procedure> bottomUp() {
    return Lists.reversed(topDown).stream()
        .flatMap(List::stream)
        .map(program::procedure)
        .toList();
  }

  public List<Procedure.Id> componentOf(Procedure.Id id) {
    return Maps.get(components, id);
  }

  public boolean isRecursive(Procedure.Id id) {
    return componentOf(id).size() > 1 || calleesOf(id).contains(id);
  }

  /** The functions that hold a node which passes the test, and all that reach one of these. */
  public Set<Procedure.Id> reaching(Predicate<Node> test) {
    return withCallers(program.procedures().stream()
        .filter(p -> p.body().anyNode(test))
        .map(Procedure::id)
        .toList());
  }

  /** Some functions, and all that reach one of them. */
  public Set<Procedure.Id> withCallers(Collection<Procedure.Id> ids) {
    return Reach.from(ids, id -> Lists.map(sitesOf(id), Site::caller));
  }

  /** Adds to a problem at some node the shortest chain of calls that leads there. */
  public Problem withChain(Problem problem, Node node) {
    Procedure.Id id = program.procedures().stream()
        .filter(procedure -> procedure.body().anyNode(node::equals))
        .findFirst()
        .orElseThrow()
        .id();
    List<String> chain = new ArrayList<>();
    List<Origin> callers = new ArrayList<>();
    // Functions are in breadth-first order, so each one's first caller is nearer to the entry.
    while (!sitesOf(id).isEmpty()) {
      Site site = sitesOf(id).get(0);
      if (!id.kind().isSynthetic()) {
        chain.add("in " + id.method() + ", called at " + site.call().origin().line());
      }
      callers.add(site.call().origin());
      id = site.caller();
    }
    if (chain.size() > LONGEST_CHAIN) {
      List<String> middle = chain.subList(LONGEST_CHAIN / 2, chain.size() - LONGEST_CHAIN / 2);
      String gap = "... " + middle.size() + " more calls ...";
      middle.clear();
      middle.add(gap);
    }
    chain.add("in @Differentiable " + id.method());
    return problem.reachedBy(chain, callers);
  }
}
