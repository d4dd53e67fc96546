package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The passive static state of a program: a table that is only read, and a counter of effects. */
final class StaticMembers {
  private final Optional<Variable> table;

  StaticMembers(Dice dice, Sizes sizes) {
    int length = dice.percent(70) ? sizes.small() : sizes.large();
    table = dice.percent(35)
        ? Optional.of(new Variable("TABLE", Kind.VECTOR, length, Access.READ))
        : Optional.empty();
  }

  void declareIn(Scope scope) {
    table.ifPresent(scope::declare);
  }

  /** Declarations of those that the methods mention. */
  String usedBy(String methods) {
    List<String> members = new ArrayList<>();
    if (methods.contains("TABLE")) {
      members.add("private static final double[] TABLE = new Random(3).doubles("
          + table.orElseThrow().size() + ", -1, 1).toArray();");
    }
    if (methods.contains("effects") || methods.contains("tick(")) {
      members.add("static int effects;");
    }
    if (methods.contains("tick(")) {
      // The multiplication makes the counter depend on the order of the calls too.
      members.add("private static int tick(int step) { return effects = 31 * effects + step; }");
    }
    return String.join("\n", members);
  }
}
