package dev.fluxion.processor.rule;

import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A method that has a rule of either kind, or one of each.
 *
 * @param name what messages call it
 * @param call emits the plain call on some operands, and gives its result unless it is void
 * @param records the shapes of the records that vary, by position, where the result's is {@link #RESULT}
 */
public record Ruled(
    String name,
    Function<List<Value>, Optional<Value>> call,
    Map<Integer, RecordShape> records,
    Optional<Jvp> jvp,
    Optional<Vjp> vjp) {

  public static final int RESULT = -1;

  /**
   * A rule that is traced.
   *
   * @param varies for each operand, whether the rule has its derivative
   * @param call emits the rule's call on its own parameters, given also what the target put out
   */
  public record Jvp(
      List<Boolean> varies, BiFunction<List<Value>, List<Value>, Optional<Value>> call) {}

  /**
   * A rule that runs as it is written.
   *
   * @param adapter the code that gives the runtime's {@code RuleCall.Rule}
   * @param mayWait whether it can run in the backward sweep, as no operand is a mutable object
   */
  public record Vjp(String name, List<Boolean> varies, Template.Part adapter, boolean mayWait) {}
}
