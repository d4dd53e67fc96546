package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A function as statements.
 *
 * @param parts the pieces of its body that are methods of their own, if it is too long for one
 * @param framed the variables that more than one piece uses, which live in a shared object
 * @param places where the statements that may record come from, by their identity
 */
public record Method(
    Procedure procedure,
    List<Variable> parameters,
    List<Statement> body,
    List<List<Statement>> parts,
    Set<Variable> framed,
    Map<Statement, Place> places) {

  /**
   * Schedules a function. Its results after the first go over the tape, unless it is the entry.
   *
   * @param made the values for {@link Statement.Push#made}
   */
  public static Method of(Procedure procedure, boolean isEntry, Set<Value> made) {
    Forest forest = new Forest(procedure);
    Variables variables = new Variables(procedure, forest);
    List<Variable> parameters = Lists.map(procedure.parameters(), variables::of);
    Places places = new Places(procedure);
    List<Statement> body = new Sequencer(forest, variables, places, made).body(procedure, isEntry);
    return Split.run(new Method(procedure, parameters, body, List.of(), Set.of(), places.all()));
  }
}
