package dev.fluxion.processor.emit;

import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.schedule.Statement;
import dev.fluxion.processor.schedule.Variable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the narrowest scope for each local variable of a method. */
final class Declarations {
  private final Map<Variable, Place> places = new LinkedHashMap<>();
  private final IdentityHashMap<Statement, List<Variable>> before = new IdentityHashMap<>();

  /** A statement, and the statement whose block it stands in. */
  private record Place(
      Statement statement, Object block, @Nullable Place outer, int depth) {}

  Declarations(List<Statement> body, Predicate<Variable> isLocal) {
    walk(body, null, isLocal);
    places.forEach((variable, place) -> Maps.add(before, place.statement(), variable));
  }

  /** The variables that a statement is the first to need. */
  List<Variable> at(Statement statement) {
    return before.getOrDefault(statement, List.of());
  }

  private void walk(
      List<Statement> statements, @Nullable Place outer, Predicate<Variable> isLocal) {
    Object block = new Object();
    for (Statement statement : statements) {
      Place place = new Place(statement, block, outer, outer == null ? 0 : outer.depth() + 1);
      Consumer<Variable> use = variable -> {
        if (isLocal.test(variable)) {
          places.merge(variable, place, Declarations::earlierInCommonBlock);
        }
      };
      statement.expressions().forEach(expression -> expression.forEachVariable(use));
      statement.target().ifPresent(use);
      statement.blocks().forEach(inner -> walk(inner, place, isLocal));
    }
  }

  private static Place earlierInCommonBlock(Place first, Place second) {
    Place a = first;
    Place b = second;
    while (!a.block().equals(b.block())) {
      if (a.depth() >= b.depth()) {
        a = Objects.requireNonNull(a.outer());
      } else {
        b = Objects.requireNonNull(b.outer());
      }
    }
    return a;
  }
}
