package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Procedure;
import java.util.List;
import java.util.Set;

/**
 * A function as statements.
 *
 * @param parts the pieces of its body that are methods of their own, if it is too long for one
 * @param framed the variables that more than one piece uses, which live in a shared object
 */
public record Method(
    Procedure procedure,
    List<Variable> parameters,
    List<Statement> body,
    List<List<Statement>> parts,
    Set<Variable> framed) {

  /** Schedules a function. Its results after the first go over the tape, unless it is the entry. */
  public static Method of(Procedure procedure, boolean isEntry) {
    Forest forest = new Forest(procedure);
    Variables variables = new Variables(procedure, forest);
    List<Variable> parameters = Lists.map(procedure.parameters(), variables::of);
    return Split.run(
        procedure, parameters, new Sequencer(forest, variables).body(procedure, isEntry));
  }
}
