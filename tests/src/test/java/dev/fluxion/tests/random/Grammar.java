package dev.fluxion.tests.random;

import java.util.Set;

/** The state of one program being generated, and the way from each family of productions to the others. */
final class Grammar {
  final Dice dice;
  final Sizes sizes;

  /** Floats loosen every tolerance, and parallel loops the check of the value, so few programs have them. */
  final boolean usesFloats;

  final boolean usesParallel;

  final RealExpressions reals = new RealExpressions(this);
  final MathCalls math = new MathCalls(this);
  final IntExpressions ints = new IntExpressions(this);
  final Conditions conditions = new Conditions(this);
  final ArrayExpressions arrays = new ArrayExpressions(this);
  final Statements statements = new Statements(this);
  final Declarations declarations = new Declarations(this);
  final Assignments assignments = new Assignments(this);
  final ArrayStatements arrayStatements = new ArrayStatements(this);
  final Branches branches = new Branches(this);
  final Loops loops = new Loops(this);
  final Kernels kernels = new Kernels(this);
  final IndependentLoops independentLoops = new IndependentLoops(this);
  final Helpers helpers = new Helpers(this);
  final Parts parts = new Parts(this);
  final Places places = new Places(this);
  final ObjectExpressions objects = new ObjectExpressions(this);
  final ObjectStatements objectStatements = new ObjectStatements(this);
  final Containers containers = new Containers(this);
  final Functions functions = new Functions(this);
  final Streams streams = new Streams(this);
  final Exceptions exceptions = new Exceptions(this);
  final Classes classes = new Classes(this);
  final StaticObjects staticObjects = new StaticObjects(this);
  final StaticMembers statics;
  final Palette palette;

  private final Set<Feature> features;
  private int names;

  Grammar(long seed) {
    dice = new Dice(seed);
    sizes = Sizes.draw(dice);
    usesFloats = dice.percent(6);
    usesParallel = dice.percent(15);
    statics = new StaticMembers(dice, sizes);
    features = Feature.draw(dice);
    palette = new Palette(dice, features);
    staticObjects.draw();
  }

  boolean uses(Feature feature) {
    return features.contains(feature);
  }

  boolean isNumeric() {
    return features.isEmpty();
  }

  String name(String prefix) {
    return prefix + names++;
  }

  /** A new variable, not yet in any scope. */
  Variable variable(Kind kind, int size, Access access) {
    return new Variable(name(kind.prefix), kind, size, access);
  }

  Holder holder(Shape shape, Access access, Holder.Binding binding) {
    return new Holder(name(shape.form().prefix), shape, access, binding);
  }

  Variable pick(Scope scope, Kind kind, Access needed) {
    return dice.pickRecent(scope.all(kind, needed));
  }

  Variable pick(Scope scope, Kind kind, Access needed, int size) {
    return dice.pickRecent(scope.all(kind, needed, size));
  }

  /** A length for an array or a loop: the large one only where the code runs a few times. */
  int length(Scope scope) {
    return scope.trips() <= 5 && dice.percent(35) ? sizes.large() : sizes.small();
  }
}
