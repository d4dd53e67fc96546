package dev.fluxion.processor.kernel;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/** A product of a number that a loop does not change and of elements that it walks through. */
record Term(Value coefficient, List<Lane> lanes) {
  private static final Value ONE = Value.number(Scalar.DOUBLE, 1);

  static Term of(Lane lane) {
    return new Term(ONE, List.of(lane));
  }

  /** Whether two terms differ only in their coefficients. */
  boolean isLike(Term other) {
    return lanes.equals(other.lanes) || lanes.equals(Lists.reversed(other.lanes));
  }

  Term withCoefficient(Value other) {
    return new Term(other, lanes);
  }
}
