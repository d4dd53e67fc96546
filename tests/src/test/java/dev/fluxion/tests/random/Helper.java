package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The signature of a generated method that others call. A recursive one takes its depth first. */
record Helper(
    String name,
    Returns returns,
    List<Variable> parameters,
    boolean hasEffects,
    boolean isVarargs,
    boolean isRecursive) {
  List<String> parameterTypes() {
    Stream<String> depth = isRecursive ? Stream.of("int") : Stream.empty();
    return Stream.concat(depth, parameters.stream().map(parameter -> parameter.kind().type))
        .toList();
  }

  String header() {
    List<String> declarations = new ArrayList<>(isRecursive ? List.of("int depth") : List.of());
    parameters.forEach(parameter -> declarations.add(parameter.declaration()));
    if (isVarargs) {
      int last = declarations.size() - 1;
      declarations.set(last, declarations.get(last).replace("[]", "..."));
    }
    return "static " + returns.type() + " " + name + "(" + String.join(", ", declarations) + ")";
  }
}
