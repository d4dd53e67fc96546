package dev.fluxion.processor.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class VerifierTest {
  private final Origin origin =
      new Origin(new Origin.Line("Model.java", 3, ""), new Origin.Site() {});
  private final Builder builder = new Builder(origin, Role.PRIMAL);
  private final Value x = Value.named(Scalar.DOUBLE, "x");

  @Test
  void wellFormedGraphPassesAndPrints() {
    Program program =
        programOf(() -> builder.choose(isPositive(), () -> builder.multiply(x, x), () -> x));

    Verifier.verify(program);
    assertEquals("""
        f#0(%x.0: double) {
          %.1: boolean = greater %x.0, 0.0  // Model.java:3
          %.2: double = if %.1 {
            %.3: double = multiply %x.0, %x.0  // Model.java:3
            yield %.3
          } {
            yield %x.0
          }  // Model.java:3
          yield %.2
        }
        """, Printer.print(program));
  }

  @Test
  void valueOfARegionIsOutOfScopeAfterIt() {
    assertFault("out of scope", () -> {
      Region arm = builder.region(() -> List.of(builder.negate(x)));
      builder.branch(isPositive(), arm, new Region(List.of(), List.of(x)), List.of(x.fresh()));
      return arm.yields().get(0);
    });
  }

  @Test
  void valueIsDefinedOnce() {
    assertFault(
        "defines a value again",
        () -> builder.node(Primitive.NEGATE, List.of(x), List.of(x)).result());
  }

  @Test
  void operandsAreAlreadyPromoted() {
    assertFault("ill typed", () -> builder.add(x, Value.integer(1)));
  }

  @Test
  void armsYieldOneType() {
    assertFault(
        "changes type", () -> builder.choose(isPositive(), () -> x, () -> Value.integer(1)));
  }

  private Value isPositive() {
    return builder.compare(Primitive.GREATER, x, Value.zero(Scalar.DOUBLE));
  }

  private void assertFault(String fault, Supplier<Value> body) {
    Program program = programOf(body);
    String message = assertThrows(IllegalStateException.class, () -> Verifier.verify(program))
        .getMessage();
    assertTrue(message.contains(fault), message);
  }

  private Program programOf(Supplier<Value> body) {
    Procedure entry = new Procedure(
        new Procedure.Id("f", "Model.f"),
        List.of(x),
        builder.region(() -> List.of(body.get())),
        origin,
        Template.of(Template.Form.STATEMENT),
        false);
    return new Program(entry, List.of(), Set.of());
  }
}
