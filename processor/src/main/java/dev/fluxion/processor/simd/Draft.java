package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/**
 * The function for one strip, while it is still written as if for one lane.
 *
 * @param lane stands for the number of that lane. No node defines it.
 * @param index the loop's index in that lane
 * @param totals an array of one element for each value that the loop carries
 */
record Draft(
    StandIn standIn, Value strip, Value lane, Value index, List<Value> totals, Region body) {
  /** How the index changes from lane to lane. Both sweeps give an iteration the same lane. */
  int step() {
    return standIn.backward() ? -standIn.loop().step() : standIn.loop().step();
  }

  Builder builder() {
    return new Builder(standIn.procedure().origin(), Role.DERIVED);
  }

  Draft withBody(Region newBody) {
    return new Draft(standIn, strip, lane, index, totals, newBody);
  }

  /** The function with its final body. */
  Procedure finish(Region finalBody) {
    Procedure scalar = standIn.procedure();
    List<Value> parameters = Lists.concat(List.of(strip), Lists.concat(totals, standIn.inputs()));
    return new Procedure(scalar.id(), parameters, finalBody, scalar.origin(), Template.NONE, false);
  }
}
