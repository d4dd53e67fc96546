package dev.fluxion.tests.api;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A mutable class with instance methods to differentiate. */
class Body {
  static final Body ORIGIN = new Body(1, 1);

  private double position;
  double velocity;

  @Constant
  double drag = 2;

  int steps;

  @Nullable
  Body neighbour;

  Body(double position, double velocity) {
    this.position = position;
    this.velocity = velocity;
  }

  double position() {
    return position;
  }

  @Differentiable
  double after(double time) {
    return position + velocity * time;
  }

  @Differentiable(wrt = {"this", "time"})
  double force(double time) {
    return drag * position * velocity * time;
  }

  @Differentiable(wrt = {"this", "other"})
  double pull(Body other) {
    return position * other.velocity;
  }

  @Differentiable(wrt = {"this", "time"})
  void step(double time) {
    position += velocity * time;
    steps++;
  }

  @Differentiable(wrt = {"this", "time"})
  Body stepped(double time) {
    step(time);
    return this;
  }

  @Differentiable(wrt = "this")
  double around(int hops) {
    double product = 1;
    Body body = this;
    for (int i = 0; i < hops && body != null; i++, body = body.neighbour) {
      product *= body.position;
    }
    return product;
  }

  @Differentiable(wrt = "this")
  double detach() {
    Body old = Objects.requireNonNull(neighbour);
    neighbour = new Body(3 * old.position, 0);
    position *= position;
    return position * neighbour.position;
  }

  @Differentiable(wrt = {"this", "other"})
  double push(Body other) {
    position *= velocity;
    return position * other.position;
  }

  @Differentiable(wrt = "this")
  double pushPast(Body other) {
    position *= velocity;
    return position * other.neighbourPosition();
  }

  private double neighbourPosition() {
    return neighbour == null ? position : neighbour.position;
  }

  @Differentiable(wrt = "this")
  double pushPastOrigin() {
    position *= velocity;
    return position * ORIGIN.position();
  }

  @Differentiable(wrt = {"bodies", "time"})
  static void stepAll(Body[] bodies, double time) {
    for (Body body : bodies) {
      body.step(time);
    }
  }

  @Differentiable
  static Body ring(double size) {
    Body first = new Body(size, 1);
    Body second = new Body(size * size, 1);
    first.neighbour = second;
    second.neighbour = first;
    return first;
  }
}
