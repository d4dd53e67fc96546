package dev.fluxion.tests.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What code at one place may see and do. */
final class Scope {
  /** An enclosing loop or labelled block. */
  record Target(String label, boolean isLoop, boolean canContinue) {}

  private static final int ANYWHERE_TRIPS = 20;

  private final List<Variable> variables = new ArrayList<>();
  private final List<Holder> holders = new ArrayList<>();
  private final List<Target> targets = new ArrayList<>();
  private Optional<Returns> returns = Optional.empty();
  private boolean allowsEffects;
  private boolean allowsParallel;
  private boolean mayThrow;
  private Calls calls = Calls.ALL;
  private int depth;
  private int trips = 1;

  private Scope() {}

  static Scope ofEntry(Returns returns) {
    Scope scope = new Scope();
    scope.returns = Optional.of(returns);
    scope.allowsEffects = true;
    scope.allowsParallel = true;
    return scope;
  }

  /** A helper may be called in a loop, so it starts as if it were in one. */
  static Scope ofHelper(Returns returns, boolean allowsEffects, boolean mayThrow) {
    Scope scope = new Scope();
    scope.returns = Optional.of(returns);
    scope.allowsEffects = allowsEffects;
    scope.mayThrow = mayThrow;
    scope.depth = 1;
    scope.trips = 3;
    return scope;
  }

  /** For the methods of classes and for static initialisers, which may run anywhere and so do little. */
  static Scope ofMethod() {
    Scope scope = new Scope();
    scope.calls = Calls.NONE;
    scope.depth = 2;
    scope.trips = ANYWHERE_TRIPS;
    return scope;
  }

  Scope nested() {
    Scope inner = new Scope();
    inner.variables.addAll(variables);
    inner.holders.addAll(holders);
    inner.mayThrow = mayThrow;
    inner.calls = calls;
    inner.targets.addAll(targets);
    inner.returns = returns;
    inner.allowsEffects = allowsEffects;
    inner.allowsParallel = allowsParallel;
    inner.depth = depth + 1;
    inner.trips = trips;
    return inner;
  }

  Scope repeated(int times) {
    Scope inner = nested();
    inner.trips *= times;
    return inner;
  }

  Scope withoutJumps() {
    Scope inner = nested();
    inner.depth = depth;
    inner.targets.clear();
    inner.returns = Optional.empty();
    return inner;
  }

  /** Code here changes nothing that existed before it, so its runs are independent of one another. */
  Scope frozen() {
    Scope inner = withoutJumps();
    inner.variables.replaceAll(Variable::readOnly);
    inner.holders.replaceAll(Holder::readOnly);
    inner.mayThrow = false;
    inner.allowsEffects = false;
    inner.allowsParallel = false;
    return inner;
  }

  /** Inside a try statement that catches everything. */
  Scope guarded() {
    Scope inner = nested();
    inner.mayThrow = true;
    return inner;
  }

  /** Inside a lambda, which sees no local variable that is not final. */
  Scope captured() {
    Scope inner = withoutJumps();
    inner.variables.clear();
    inner.holders.removeIf(holder -> holder.binding() == Holder.Binding.LOCAL);
    inner.allowsParallel = false;
    return inner;
  }

  /** Inside a lambda that may be called from anywhere. */
  Scope stored() {
    Scope inner = captured();
    inner.restrict(Calls.METHODS);
    inner.mayThrow = false;
    inner.trips = Math.max(trips, ANYWHERE_TRIPS);
    return inner;
  }

  Scope returning(Returns result) {
    Scope inner = withoutJumps();
    inner.returns = Optional.of(result);
    return inner;
  }

  void restrict(Calls most) {
    calls = calls.allows(most) ? most : calls;
  }

  Holder declare(Holder holder) {
    holders.add(holder);
    return holder;
  }

  Variable declare(Variable variable) {
    variables.add(variable);
    return variable;
  }

  void enter(Target target) {
    targets.add(target);
  }

  void hideArrays() {
    variables.removeIf(variable -> variable.kind().type.startsWith("double[]"));
    holders.clear();
  }

  List<Holder> holders() {
    return holders;
  }

  List<Variable> all(Access needed) {
    return variables.stream()
        .filter(variable -> variable.access().allows(needed))
        .toList();
  }

  List<Variable> all(Kind kind, Access needed) {
    return all(needed).stream().filter(variable -> variable.kind() == kind).toList();
  }

  List<Variable> all(Kind kind, Access needed, int size) {
    return all(kind, needed).stream()
        .filter(variable -> variable.size() == size)
        .toList();
  }

  boolean has(Kind kind, Access needed) {
    return !all(kind, needed).isEmpty();
  }

  boolean has(Kind kind, Access needed, int size) {
    return !all(kind, needed, size).isEmpty();
  }

  /** Innermost last. */
  List<Target> targets() {
    return targets;
  }

  /** Empty where a return statement may not stand. */
  Optional<Returns> returns() {
    return returns;
  }

  boolean allowsEffects() {
    return allowsEffects;
  }

  boolean allowsParallel() {
    return allowsParallel;
  }

  boolean mayThrow() {
    return mayThrow;
  }

  Calls calls() {
    return calls;
  }

  int depth() {
    return depth;
  }

  /** How often code here runs at most. */
  int trips() {
    return trips;
  }
}
