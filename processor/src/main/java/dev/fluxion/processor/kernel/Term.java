package dev.fluxion.processor.kernel;

import dev.fluxion.processor.analysis.LinearForm;
import dev.fluxion.processor.graph.Value;
import java.util.List;

/** A product of a number that a loop does not change and of elements that it walks through. */
record Term(Value coefficient, List<Lane> lanes) {

  /** The elements {@code array[index + offset]}, as the loop's index runs. */
  record Lane(Value array, LinearForm offset) {}
}
