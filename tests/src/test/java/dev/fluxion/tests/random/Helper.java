package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The signature of a generated method that others call. A recursive one takes its depth first; objects come next. */
record Helper(
    String name,
    Returns returns,
    List<Variable> parameters,
    List<Holder> objects,
    boolean hasEffects,
    boolean mayThrow,
    boolean isVarargs,
    boolean isRecursive) {
  List<String> parameterTypes() {
    Stream<String> depth = isRecursive ? Stream.of("int") : Stream.empty();
    return Stream.concat(depth, parameters.stream().map(parameter -> parameter.kind().type))
        .toList();
  }

  /** A spread call, a boxed number or a lambda could resolve to another overload. */
  boolean canShareName() {
    return !isVarargs && objects.isEmpty();
  }

  Helper named(String other) {
    return new Helper(
        other, returns, parameters, objects, hasEffects, mayThrow, isVarargs, isRecursive);
  }

  String header() {
    List<String> declarations = new ArrayList<>(isRecursive ? List.of("int depth") : List.of());
    objects.forEach(object -> declarations.add(object.declaration()));
    parameters.forEach(parameter -> declarations.add(parameter.declaration()));
    if (isVarargs) {
      int last = declarations.size() - 1;
      declarations.set(last, declarations.get(last).replace("[]", "..."));
    }
    return "static " + returns.type() + " " + name + "(" + String.join(", ", declarations) + ")";
  }
}
