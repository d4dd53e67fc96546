package dev.fluxion.processor.analysis;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** An integer that a loop carries and changes by the same amount in each iteration. */
public record Induction(Value initial, Value step, boolean ascending) {

  /** The inductions of a loop, by their carried parameters. */
  public static Map<Value, Induction> of(Loop loop) {
    Map<Value, Node> definitions = loop.body().definitions();
    Map<Value, Induction> found = new LinkedHashMap<>();
    for (int i = 0; i < loop.carried().size(); i++) {
      Value carried = loop.carried().get(i);
      Node next = definitions.get(loop.body().yields().get(i));
      boolean integer = carried.type() == Scalar.INT || carried.type() == Scalar.LONG;
      if (!integer || next == null || !(next.is(Primitive.ADD) || next.is(Primitive.SUBTRACT))) {
        continue;
      }
      int position = next.operands().indexOf(carried);
      if (position < 0 && carried.type() == Scalar.INT) {
        // Several steps in one iteration.
        LinearForm form = LinearForm.within(next.result(), definitions);
        if (form.onlyAtom().equals(Optional.of(carried))) {
          found.put(
              carried, new Induction(loop.initial().get(i), Value.integer(form.constant()), true));
        }
      } else if (position == 0 || (position == 1 && next.is(Primitive.ADD))) {
        Value step = next.operand(1 - position);
        if (!definitions.containsKey(step) && !loop.node().parameters().contains(step)) {
          found.put(carried, new Induction(loop.initial().get(i), step, next.is(Primitive.ADD)));
        }
      }
    }
    return found;
  }

  /** Its value after some iterations. */
  public Value after(Builder builder, Value iterations) {
    Value change = builder.multiply(builder.convert(iterations, initial.type()), step);
    return ascending ? builder.add(initial, change) : builder.subtract(initial, change);
  }
}
