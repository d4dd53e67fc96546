package dev.fluxion.processor.graph;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The skeleton of a pass: rebuilds a function node by node, with some values replaced. */
public class Rewriter {
  protected final Builder builder;
  private final Map<Value, Value> replacements = new HashMap<>();

  public Rewriter(Procedure procedure) {
    this(new Builder(procedure.origin(), Role.DERIVED));
  }

  public Rewriter(Builder builder) {
    this.builder = builder;
  }

  /** Emits what takes the place of a node. Its operands are already replaced; its regions are not. */
  protected void rewrite(Node node) {
    builder.append(withRewrittenRegions(node));
  }

  public final Procedure rewrite(Procedure procedure) {
    return procedure.withBody(rewrite(procedure.body()));
  }

  public Region rewrite(Region region) {
    return builder.region(() -> splice(region));
  }

  /** Rewrites a region's nodes into the region under construction, and gives its yields. */
  public final List<Value> splice(Region region) {
    for (Node node : region.nodes()) {
      if (builder.hasThrown()) {
        break;
      }
      builder.at(node.origin());
      List<Value> operands = resolve(node.operands());
      rewrite(operands.equals(node.operands()) ? node : node.withOperands(operands));
    }
    return builder.hasThrown()
        ? Lists.map(region.yields(), value -> Value.zero(value.type()))
        : resolve(region.yields());
  }

  protected final Node withRewrittenRegions(Node node) {
    return node.regions().isEmpty()
        ? node
        : node.withRegions(Lists.map(node.regions(), this::rewrite));
  }

  /** Makes later uses of {@code value} use {@code replacement}. */
  public final void replace(Value value, Value replacement) {
    replacements.put(value, replacement);
  }

  /** The same, for a replacement that was made for the purpose and so inherits the name. */
  public final void supersede(Value value, Value replacement) {
    replace(value, replacement.suggestName(value.name()));
  }

  public final void replace(List<Value> values, List<Value> newValues) {
    Lists.forEachPair(values, newValues, this::replace);
  }

  public final Value resolve(Value value) {
    return replacements.getOrDefault(value, value);
  }

  public final List<Value> resolve(List<Value> values) {
    return Lists.map(values, this::resolve);
  }
}
