package dev.fluxion.tests.harness;

import java.util.List;

/** What a call left behind: its value (null for void), its arguments and the effects counter. */
record Outcome(Object value, List<Argument> arguments, int effects) {
  /** The numbers that have derivatives: the value, then the final contents of each active array. */
  double[] outputs() {
    Object[] arrays =
        arguments.stream().filter(Argument::isActiveArray).map(Argument::value).toArray();
    return Values.flatten(new Object[] {value, arrays});
  }
}
