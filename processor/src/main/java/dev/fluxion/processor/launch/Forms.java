package dev.fluxion.processor.launch;

import dev.fluxion.processor.formula.Indexing;
import dev.fluxion.processor.formula.OuterReduction;
import dev.fluxion.processor.formula.Product;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.simplify.Simplify;
import dev.fluxion.processor.simplify.Unroll;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the loop nests that a kernel has. Each takes time to compile, so it must have a use. */
public final class Forms {
  /** A result with more axes hardly ever has too few elements for the lanes. */
  private static final int MOST_AXES_OF_TOTALS = 2;

  private static final int LEAST_TERMS_OF_TOTAL = 64;

  private Forms() {}

  /** Takes a normal form. If it {@code multiplies}, its {@link ProductPlan} may be all that it needs. */
  public static Map<KernelCode.Form, ElementLoops> of(
      Formula normal, boolean scatters, boolean multiplies, boolean optimise) {
    Formula formula = optimise && !multiplies ? unrolled(normal) : normal;
    Map<KernelCode.Form, ElementLoops> forms = new EnumMap<>(KernelCode.Form.class);
    Indexing indexing = new Indexing(formula);
    int last = formula.indices().size() - 1;

    if (multiplies && Product.allOf(indexing).stream().allMatch(term -> term.isOneCall(indexing))) {
      return forms;
    }
    List<OuterReduction> totals =
        optimise && !multiplies ? totalsOf(indexing, scatters) : List.of();
    if (!totals.isEmpty()) {
      forms.put(KernelCode.Form.TOTAL, ElementLoops.forOne(formula, scatters, totals));
      if (indexing.ignoresIndices()) {
        return forms;
      }
    }
    ElementLoops elements = ElementLoops.overAll(formula, scatters, scatters ? 0 : last);
    forms.put(KernelCode.Form.ELEMENTS, elements);
    if (!optimise || multiplies || (scatters && !(elements.isLight() && spreadsOut(indexing)))) {
      return forms;
    }
    if (!formula.body().anyNode(Node::isSlowFunction)) {
      forms.put(KernelCode.Form.FLOATS, ElementLoops.overFloats(formula, scatters));
    } else if (last > 0) {
      forms.put(KernelCode.Form.SHORT_ROWS, ElementLoops.overAll(formula, false, last - 1));
    }
    return forms;
  }

  /** Entering a loop takes longer than a few iterations, and lanes pass over memory in each. */
  private static Formula unrolled(Formula formula) {
    return formula.map(program -> Simplify.run(Unroll.allShort(program)));
  }

  /** Whether each read moves with every index, so that few terms meet and a float can sum them. */
  private static boolean spreadsOut(Indexing indexing) {
    return indexing.sites().stream()
        .filter(Indexing.Site::isRead)
        .allMatch(read -> Product.variablesOf(read.query(), indexing)
            .containsAll(indexing.formula().indices()));
  }

  private static List<OuterReduction> totalsOf(Indexing indexing, boolean scatters) {
    Formula formula = indexing.formula();
    if (formula.indices().size() > MOST_AXES_OF_TOTALS) {
      return List.of();
    }
    Set<Value> varying = new HashSet<>(formula.indices());
    for (Node node : formula.body().nodes()) {
      if (!Collections.disjoint(node.inputs(), varying)) {
        node.forEachNode(inner -> varying.addAll(inner.results()));
      }
    }
    // A search that stays on one thread notes its winner, and needs no tape.
    return Lists.filter(
        OuterReduction.in(formula.body()),
        reduction -> (reduction.isSum() || !scatters)
            && (indexing.ignoresIndices()
                || varying.contains(reduction.loop().node().result()))
            && !isShort(reduction.loop()));
  }

  private static boolean isShort(Loop loop) {
    return loop.to().isConstant()
        && loop.to().number().intValue() < LEAST_TERMS_OF_TOTAL
        && !loop.body().anyNode(Node::isLoop);
  }
}
