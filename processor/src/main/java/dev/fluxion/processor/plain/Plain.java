package dev.fluxion.processor.plain;

import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.function.Supplier;

/**
 * A derivative that needs no tape and none of the runtime's routines. What those did is spelt out in
 * objects and loops of the call's own, so each level of differentiation has a state apart from all
 * others, and their perturbations cannot be confused.
 *
 * @param entry takes the table of shadows, if there is one, and then what the derivative's entry took
 * @param usesTable whether it finds shadows by identity, in an {@code IdentityHashMap}
 * @param uses what the method does with each argument
 */
public record Plain(
    Procedure.Id entry, List<Type> results, boolean usesTable, List<ArgumentUse> uses) {
  static final Type TABLE = ObjectType.of("java.util", "IdentityHashMap");

  /**
   * Adds a derivative's functions to those that can be linked.
   *
   * @param mayFork whether its workers may stay on threads
   */
  public static Plain of(
      Program derivative, List<ArgumentUse> uses, boolean mayFork, Definitions definitions) {
    Lowering lowering = new Lowering(derivative, mayFork, definitions);
    return new Plain(
        lowering.run(),
        Lists.map(derivative.entry().body().yields(), Value::type),
        lowering.usesTable,
        uses);
  }

  /** Calls the entry with a new table, if it needs one. */
  public List<Value> call(Builder builder, List<Value> operands) {
    Template code = Template.of(Template.Form.STATEMENT, "new ", TABLE, "()");
    return call(
        builder,
        () ->
            builder.value(new Foreign(code, Conduct.of(Conduct.Trait.ALLOCATES), "a table"), TABLE),
        operands);
  }

  List<Value> call(Builder builder, Supplier<Value> table, List<Value> operands) {
    List<Value> first = usesTable ? List.of(table.get().suggestName("shadows")) : List.of();
    return builder.results(new Control.Call(entry), Lists.concat(first, operands), results);
  }
}
