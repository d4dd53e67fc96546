package dev.fluxion.tests.bodies;

/** A point or a displacement in space. */
record Vec3(double x, double y, double z) {
  static Vec3 at(double[] coordinates, int body) {
    return new Vec3(coordinates[3 * body], coordinates[3 * body + 1], coordinates[3 * body + 2]);
  }

  Vec3 minus(Vec3 other) {
    return new Vec3(x - other.x, y - other.y, z - other.z);
  }

  double dot(Vec3 other) {
    return x * other.x + y * other.y + z * other.z;
  }

  double norm() {
    return Math.sqrt(dot(this));
  }
}
