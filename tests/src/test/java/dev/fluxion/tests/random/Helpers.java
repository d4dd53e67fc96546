package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Dice.option;
import static dev.fluxion.tests.random.Layout.bare;
import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.ArrayList;
import java.util.List;

/** Calls, and the methods that they call. A method is made at its first call, so none is unused. */
final class Helpers {
  private static final int MAX_HELPERS = 3;
  private static final int MAX_CALLER_TRIPS = 45;

  private final Grammar g;
  private final List<Helper> declared = new ArrayList<>();

  /** Only finished methods can be called, so the only cycles are those that count down a depth. */
  private final List<Helper> finished = new ArrayList<>();

  private final List<String> sources = new ArrayList<>();
  private int openCalls;

  Helpers(Grammar g) {
    this.g = g;
  }

  String source() {
    return String.join("\n", sources);
  }

  boolean canCall(Scope scope, Returns returns) {
    return scope.trips() <= MAX_CALLER_TRIPS
        && scope.calls() == Calls.ALL
        && openCalls < 2
        && (canDefine() || !callable(scope, returns).isEmpty());
  }

  String call(Scope scope, Returns returns) {
    List<Helper> callable = callable(scope, returns);
    openCalls++;
    Helper helper = g.dice.oneOf(
        option(3, !callable.isEmpty(), () -> g.dice.pick(callable)),
        option(1, canDefine(), () -> define(returns, scope)));
    String call = call(scope, helper, Integer.toString(g.dice.between(1, 3)));
    openCalls--;
    return call;
  }

  private String call(Scope scope, Helper helper, String depth) {
    List<String> arguments = new ArrayList<>(helper.isRecursive() ? List.of(depth) : List.of());
    for (Holder object : helper.objects()) {
      arguments.add(
          g.objects.nested(() -> g.objects.value(scope, object.shape(), object.access())));
    }
    for (Variable parameter : helper.parameters()) {
      boolean spread = helper.isVarargs()
          && parameter.equals(helper.parameters().get(helper.parameters().size() - 1))
          && g.dice.percent(65);
      arguments.add(
          spread ? g.arrays.elements(scope, parameter.size()) : bare(argument(scope, parameter)));
    }
    return helper.name() + "(" + String.join(", ", arguments) + ")";
  }

  private String argument(Scope scope, Variable parameter) {
    int size = parameter.size();
    return switch (parameter.kind()) {
      case REAL ->
        (g.dice.percent(20)
                ? g.reals.literal()
                : g.reals.within(Real.LIMIT, scope, g.dice.below(2)))
            .text();
      case VECTOR -> g.arrays.vector(scope, size, parameter.access());
      case MATRIX ->
        scope.has(Kind.MATRIX, parameter.access(), size)
            ? g.pick(scope, Kind.MATRIX, parameter.access(), size).name()
            : "new double[][] {"
                + Layout.list(
                    g.sizes.rows(), () -> bare(g.arrays.vector(scope, size, parameter.access())))
                + "}";
      default -> g.ints.any(scope, 0);
    };
  }

  private boolean canDefine() {
    return declared.size() < MAX_HELPERS && g.statements.hasRoom();
  }

  private List<Helper> callable(Scope scope, Returns returns) {
    return finished.stream()
        .filter(helper ->
            helper.returns().equals(returns) && (scope.allowsEffects() || !helper.hasEffects()))
        .filter(helper -> scope.mayThrow() || !helper.mayThrow())
        .toList();
  }

  private Helper define(Returns returns, Scope caller) {
    Helper helper = overloadIfPossible(signature(returns, caller));
    declared.add(helper);
    Scope scope = Scope.ofHelper(returns, helper.hasEffects(), helper.mayThrow());
    g.staticObjects.declareIn(scope);
    g.statics.declareIn(scope);
    helper.objects().forEach(scope::declare);
    helper.parameters().forEach(scope::declare);
    String body = lines(
        helper.isRecursive() ? "if (depth <= 0) " + g.branches.returnStatement(scope) : "",
        g.statements.body(scope),
        helper.isRecursive() ? recursion(scope, helper) : "",
        returns.equals(Returns.NOTHING) ? "" : g.branches.returnStatement(scope));
    sources.add(block(g.dice.pick("private ", "private ", "", "public ") + helper.header(), body));
    finished.add(helper);
    return helper;
  }

  private String recursion(Scope scope, Helper helper) {
    String call = call(scope, helper, g.dice.pick("depth - 1", "depth - 1", "depth / 2"));
    Returns returns = helper.returns();
    if (returns.equals(Returns.NOTHING)) {
      return lines(call + ";", g.assignments.any(scope));
    }
    if (returns.shape().isPresent()) {
      Holder object = g.holder(returns.shape().get(), Access.WRITE, Holder.Binding.LOCAL);
      return lines(
          scope.declare(object).declaration() + " = " + call + ";", g.assignments.any(scope));
    }
    Variable result = g.variable(
        returns.equals(Returns.REAL) ? Kind.REAL : Kind.VECTOR, returns.length(), Access.WRITE);
    return lines(
        scope.declare(result).declaration() + " = " + call + ";", g.assignments.any(scope));
  }

  private Helper signature(Returns returns, Scope caller) {
    int length = returns.length() > 0
        ? returns.length()
        : g.dice.percent(75) ? g.sizes.small() : g.sizes.large();
    List<Variable> parameters = new ArrayList<>();
    parameters.add(
        returns.equals(Returns.REAL) || returns.shape().isPresent()
            ? g.variable(Kind.REAL, 0, Access.WRITE)
            : g.variable(Kind.VECTOR, length, Access.WRITE));
    for (int more = g.dice.below(3); more > 0; more--) {
      Access access = g.dice.percent(50) ? Access.READ : Access.WRITE;
      parameters.add(g.dice.oneOf(
          option(4, () -> g.variable(Kind.REAL, 0, Access.WRITE)),
          option(5, () -> g.variable(Kind.VECTOR, length, access)),
          option(1, () -> g.variable(Kind.MATRIX, g.sizes.small(), access)),
          option(1, () -> g.variable(Kind.INT, 0, Access.WRITE))));
    }
    boolean isVarargs = g.dice.percent(12);
    if (isVarargs) {
      parameters.add(g.variable(
          Kind.VECTOR, g.sizes.small(), g.dice.percent(70) ? Access.READ : Access.WRITE));
    }
    return new Helper(
        g.name("helper"),
        returns,
        parameters,
        objectParameters(),
        caller.allowsEffects() && g.dice.percent(40),
        caller.mayThrow(),
        isVarargs,
        g.dice.percent(20));
  }

  private List<Holder> objectParameters() {
    List<Holder> objects = new ArrayList<>();
    for (int more = g.palette.all().isEmpty() ? 0 : g.dice.below(3); more > 0; more--) {
      objects.add(g.holder(
          g.dice.pick(g.palette.all()),
          g.dice.percent(25) ? Access.READ : Access.WRITE,
          g.dice.percent(40) ? Holder.Binding.FINAL : Holder.Binding.LOCAL));
    }
    return objects;
  }

  private Helper overloadIfPossible(Helper helper) {
    if (declared.isEmpty() || !helper.canShareName() || g.dice.percent(50)) {
      return helper;
    }
    String name = g.dice.pick(declared).name();
    boolean clashes = declared.stream()
        .anyMatch(other -> other.name().equals(name)
            && (!other.canShareName() || other.parameterTypes().equals(helper.parameterTypes())));
    return clashes ? helper : helper.named(name);
  }
}
