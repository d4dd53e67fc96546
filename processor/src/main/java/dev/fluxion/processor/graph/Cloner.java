package dev.fluxion.processor.graph;

import java.util.List;

/** Copies nodes with new values, so that the copy can stand beside the original. */
public class Cloner extends Rewriter {

  public Cloner(Builder builder) {
    super(builder);
  }

  @Override
  protected void rewrite(Node node) {
    Node copy = withRewrittenRegions(node.withParameters(renew(node.parameters())));
    builder.append(copy.withResults(renew(node.results())));
  }

  /** Copies a whole function under another identity. */
  public final Procedure copy(Procedure procedure, Procedure.Id id) {
    List<Value> parameters = renew(procedure.parameters());
    return procedure.with(id, parameters, rewrite(procedure.body()));
  }

  private List<Value> renew(List<Value> values) {
    List<Value> copies = Lists.map(values, Value::fresh);
    replace(values, copies);
    return copies;
  }
}
