package dev.fluxion.tests.random;

import java.util.List;

/** A holder and a route from it. */
record Place(Holder root, List<Part> route) {
  Shape shape() {
    return route.isEmpty() ? root.shape() : last().shape();
  }

  Part last() {
    return route.get(route.size() - 1);
  }

  Place owner() {
    return new Place(root, route.subList(0, route.size() - 1));
  }

  boolean gives(Access needed) {
    return root.access().allows(needed) || !shape().isMutable();
  }

  boolean isAssignable() {
    return route.isEmpty()
        ? root.isAssignable()
        : last().write().isPresent() && root.access().allows(Access.WRITE);
  }

  /** Whether it can stand on the left of an operator such as {@code +=}. */
  boolean isVariable() {
    return isAssignable() && (route.isEmpty() || last().isVariable());
  }

  boolean hasOperands() {
    return route.stream().anyMatch(Part::hasOperands);
  }

  boolean isAllowedIn(Scope scope) {
    return route.stream()
        .allMatch(part -> scope.calls().allows(part.calls())
            && switch (part.risk()) {
              case NONE -> true;
              case MUTATES -> root.access().allows(Access.WRITE);
              case THROWS -> scope.mayThrow();
            });
  }
}
