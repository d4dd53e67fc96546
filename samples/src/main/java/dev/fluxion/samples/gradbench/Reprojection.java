package dev.fluxion.samples.gradbench;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;

/** The errors of one observation in bundle adjustment. */
final class Reprojection {
  /** A rotation vector, a centre, a focal length, a principal point and two radial distortions. */
  static final int CAMERA_SIZE = 11;

  private record Vec3(double x, double y, double z) {
    static Vec3 at(double[] numbers, int from) {
      return new Vec3(numbers[from], numbers[from + 1], numbers[from + 2]);
    }

    Vec3 plus(Vec3 other) {
      return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    Vec3 times(double factor) {
      return new Vec3(factor * x, factor * y, factor * z);
    }

    double dot(Vec3 other) {
      return x * other.x + y * other.y + z * other.z;
    }

    Vec3 cross(Vec3 other) {
      return new Vec3(
          y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }
  }

  private Reprojection() {}

  /** How far the point's image is from the feature that was seen. */
  @Differentiable
  static double[] error(
      double[] camera, double[] point, double weight, @Constant double[] feature) {
    Vec3 offset = Vec3.at(point, 0).plus(Vec3.at(camera, 3).times(-1));
    Vec3 inView = rotate(offset, Vec3.at(camera, 0));
    double u = inView.x() / inView.z();
    double v = inView.y() / inView.z();
    double squaredRadius = u * u + v * v;
    double scale = camera[6] * (1 + squaredRadius * (camera[9] + squaredRadius * camera[10]));
    return new double[] {
      weight * (scale * u + camera[7] - feature[0]), weight * (scale * v + camera[8] - feature[1])
    };
  }

  @Differentiable
  static double weightError(double weight) {
    return 1 - weight * weight;
  }

  /** Rodrigues's formula. */
  private static Vec3 rotate(Vec3 v, Vec3 rotation) {
    double squaredAngle = rotation.dot(rotation);
    if (squaredAngle == 0) {
      // There is no axis, but the first-order term still has the right derivative.
      return v.plus(rotation.cross(v));
    }
    double angle = Math.sqrt(squaredAngle);
    double cos = Math.cos(angle);
    Vec3 axis = rotation.times(1 / angle);
    return v.times(cos)
        .plus(axis.cross(v).times(Math.sin(angle)))
        .plus(axis.times(axis.dot(v) * (1 - cos)));
  }
}
