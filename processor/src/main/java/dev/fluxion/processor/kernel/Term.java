package dev.fluxion.processor.kernel;

import dev.fluxion.processor.analysis.LinearForm;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A product of a number that a loop does not change and of elements that it walks through. */
record Term(Value coefficient, List<Lane> lanes) {

  /** The elements {@code array[index + offset]}, as the loop's index runs. */
  record Lane(Value array, LinearForm offset) {

    /**
     * The lane that an access to an element walks through, if it is one of doubles.
     *
     * @param definitions those of the loop's body
     */
    static Optional<Lane> of(Node access, Loop loop, Map<Value, Node> definitions) {
      Value array = access.operand(0);
      LinearForm index = LinearForm.within(access.operand(1), definitions);
      LinearForm offset = index.without(loop.index());
      boolean regular = array.type().element() == Scalar.DOUBLE
          && index.factorOf(loop.index()) == 1
          && Stream.concat(Stream.of(array), offset.terms().keySet().stream())
              .noneMatch(
                  value -> definitions.containsKey(value) || loop.carried().contains(value));
      return regular ? Optional.of(new Lane(array, offset)) : Optional.empty();
    }

    /** The two operands by which a kernel takes this lane: its array, and where in it to start. */
    List<Value> from(Value lowestIndex, Builder builder) {
      return List.of(array, offset.addTo(builder, lowestIndex));
    }
  }
}
