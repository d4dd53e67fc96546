package dev.fluxion.tests.random;

import static dev.fluxion.tests.random.Layout.block;
import static dev.fluxion.tests.random.Layout.lines;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The classes that a program's objects belong to. Their fields are fixed; their methods and visibility are drawn. */
final class Classes {
  private final Grammar g;

  Classes(Grammar g) {
    this.g = g;
  }

  /** Declarations of those that the code mentions, or that those mention. */
  String usedBy(String code) {
    Map<String, Supplier<String>> unused = new LinkedHashMap<>();
    unused.put("Vec", this::point);
    unused.put("Segment", this::segment);
    unused.put("Body", this::body);
    unused.put("Heavy", this::heavy);
    FixedMembers.ALL.forEach(member -> unused.put(member.name(), member::source));
    String used = "";
    while (true) {
      String all = code + used;
      Optional<String> next = unused.keySet().stream().filter(all::contains).findFirst();
      if (next.isEmpty()) {
        return used;
      }
      used = lines(used, visibility() + unused.remove(next.get()).get().strip());
    }
  }

  private String point() {
    Scope measure = method(Shape.POINT, "this", Access.READ);
    return block(
        "record Vec(double x, double y)",
        lines(
            sometimes("Vec { x = Math.sin(x); if (y < -0.21) y = 0.5 * (x + y); }"),
            "Vec(double angle) { this(Math.cos(angle), Math.sin(angle)); }",
            sometimes("public double y() { return -0.9 * y; }"),
            "Vec turned(Vec by) { return new Vec(0.25 * (x * by.x - y * by.y), 0.5 * (y + by.x)); }",
            visibility()
                + "Vec scaled(double by) { return by > 1.2 ? this : new Vec(0.5 * by * x, y); }",
            block(visibility() + "double measure(double t)", g.functions.body(measure))));
  }

  private String segment() {
    return block(
        "record Segment(Vec from, Vec to, double[] weights, int tag)",
        lines(
            sometimes(
                "Segment { if (tag == 0) weights = weights.clone(); else to = to.turned(from); }"),
            "double weighted() { return 0.25 * (weights[tag] * from.x() + weights[1 - tag] * to.y()); }",
            "Segment reversed() { return new Segment(to, from, weights, 1 - tag); }"));
  }

  private String body() {
    Scope step = method(Shape.BODY, "this", Access.WRITE);
    step.declare(new Variable("speed", Kind.REAL, 0, Access.WRITE));
    step.declare(new Variable("history", Kind.VECTOR, g.sizes.small(), Access.WRITE));
    Scope meet = Scope.ofMethod().returning(Returns.NOTHING);
    meet.declare(new Holder("this", Shape.BODY, Access.WRITE, Holder.Binding.FINAL));
    meet.declare(new Holder("other", Shape.BODY, Access.WRITE, Holder.Binding.LOCAL));
    return block(
        "static class Body",
        lines(
            visibility() + "double position, speed = 0.4;",
            visibility() + "final double charge;",
            visibility() + "double[] history;",
            visibility() + "Body next = this, partner;",
            g.palette.has(Shape.POINT) ? visibility() + "Vec heading = new Vec(0.6, -0.3);" : "",
            g.palette.has(Shape.FUNCTION)
                ? visibility() + "DoubleUnaryOperator force = t -> 0.5 * t * speed;"
                : "",
            "Body(double p, double[] h) { position = p; history = h; if (p > 0.13) charge = 0.5 * p * h[0]; else charge = 0.7; }",
            "Body(double p) { this(p, new double[" + g.sizes.small()
                + "]); for (int i = 0; i < history.length; i++) history[i] = speed *= 0.5 * p; }",
            "Body(double p, Body link) { this(p, link.history); next = partner = link; }",
            "double getSpeed() { return speed; }",
            "void setSpeed(double s) { speed = s; }",
            "Body partnerOrSelf() { return partner == null ? this : partner; }",
            block(
                "double energy(double t)",
                g.functions.body(method(Shape.BODY, "this", Access.READ))),
            block("double step(double t)", g.functions.body(step)),
            block(visibility() + "void meet(Body other)", g.statements.several(meet, 2)),
            g.palette.has(Shape.CURVE) ? visibility() + FixedMembers.PROBE : ""));
  }

  private String heavy() {
    Scope step = method(Shape.BODY, "((Body) this)", Access.WRITE);
    step.declare(new Variable("mass", Kind.REAL, 0, Access.WRITE));
    return block(
        "static final class Heavy extends Body",
        lines(
            visibility() + "double mass;",
            "Heavy(double p, double m) { super(0.5 * p * m); mass = m; }",
            "@Override double energy(double t) { return 0.5 * mass * super.energy(t); }",
            sometimes("@Override void setSpeed(double s) { super.setSpeed(0.5 * s * mass); }"),
            block(
                "@Override double step(double t)",
                lines("t = super.step(t);", g.functions.body(step)))));
  }

  private static Scope method(Shape owner, String self, Access access) {
    Scope scope = Scope.ofMethod();
    scope.declare(new Holder(self, owner, access, Holder.Binding.FINAL));
    scope.declare(new Variable("t", Kind.REAL, 0, Access.WRITE));
    return scope;
  }

  private String visibility() {
    return g.dice.percent(35) ? "private " : "";
  }

  private String sometimes(String member) {
    return g.dice.percent(35) ? member : "";
  }
}
