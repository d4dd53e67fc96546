package dev.fluxion.processor.diagnostic;

import dev.fluxion.processor.graph.Origin;
import java.util.List;

/**
 * One error in the user's code.
 *
 * @param callChain how the annotated method gets there, innermost first, a line each
 */
public record Problem(
    Message message, List<Object> arguments, Origin origin, List<String> callChain) {

  public Problem reachedBy(List<String> chain) {
    return new Problem(message, arguments, origin, chain);
  }

  public String text() {
    return message.text(arguments, callChain);
  }
}
