package dev.fluxion.processor.diagnostic;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import java.util.List;

/**
 * One error in the user's code.
 *
 * @param callChain how the annotated method gets there, innermost first, a line each
 * @param callers the places of those calls
 */
public record Problem(
    Message message,
    List<Object> arguments,
    Origin origin,
    List<String> callChain,
    List<Origin> callers) {

  public Problem reachedBy(List<String> chain, List<Origin> calls) {
    return new Problem(message, arguments, origin, chain, calls);
  }

  /** The same with one more line, after the calls. */
  public Problem withAdvice(String advice) {
    return reachedBy(Lists.concat(callChain, List.of(advice)), callers);
  }

  public String text() {
    return message.text(arguments, callChain);
  }
}
