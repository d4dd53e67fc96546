package dev.fluxion.tests.jacobians;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;
import org.hipparchus.analysis.differentiation.Gradient;
import org.hipparchus.util.FieldSinCos;

/**
 * The weighted error of one observation in bundle adjustment. A camera is a rotation vector, a
 * centre, a focal length, a principal point and two coefficients of radial distortion.
 */
final class Reprojection {
  private static final int INPUTS = 15;

  private Reprojection() {}

  @Differentiable
  static double[] residual(
      double[] camera, double[] point, double weight, @Constant double[] seen) {
    double x = point[0] - camera[3];
    double y = point[1] - camera[4];
    double z = point[2] - camera[5];
    double angle = Math.sqrt(camera[0] * camera[0] + camera[1] * camera[1] + camera[2] * camera[2]);
    double cos = Math.cos(angle);
    double sin = Math.sin(angle);
    double a = camera[0] / angle;
    double b = camera[1] / angle;
    double c = camera[2] / angle;
    double along = (a * x + b * y + c * z) * (1 - cos);
    double depth = z * cos + (a * y - b * x) * sin + c * along;
    double u = (x * cos + (b * z - c * y) * sin + a * along) / depth;
    double v = (y * cos + (c * x - a * z) * sin + b * along) / depth;
    double radius2 = u * u + v * v;
    double scale = camera[6] * (1 + radius2 * (camera[9] + camera[10] * radius2));
    return new double[] {
      weight * (u * scale + camera[7] - seen[0]), weight * (v * scale + camera[8] - seen[1])
    };
  }

  /** The same, in Hipparchus's numbers that carry all fifteen derivatives. */
  static Gradient[] overloaded(
      double[] cameraAt, double[] pointAt, double weightAt, double[] seen) {
    Gradient[] camera = new Gradient[cameraAt.length];
    for (int i = 0; i < camera.length; i++) {
      camera[i] = Gradient.variable(INPUTS, i, cameraAt[i]);
    }
    Gradient x = Gradient.variable(INPUTS, 11, pointAt[0]).subtract(camera[3]);
    Gradient y = Gradient.variable(INPUTS, 12, pointAt[1]).subtract(camera[4]);
    Gradient z = Gradient.variable(INPUTS, 13, pointAt[2]).subtract(camera[5]);
    Gradient weight = Gradient.variable(INPUTS, 14, weightAt);
    Gradient angle =
        camera[0].square().add(camera[1].square()).add(camera[2].square()).sqrt();
    FieldSinCos<Gradient> turn = angle.sinCos();
    Gradient cos = turn.cos();
    Gradient sin = turn.sin();
    Gradient a = camera[0].divide(angle);
    Gradient b = camera[1].divide(angle);
    Gradient c = camera[2].divide(angle);
    Gradient along = a.multiply(x)
        .add(b.multiply(y))
        .add(c.multiply(z))
        .multiply(cos.negate().add(1));
    Gradient depth = z.multiply(cos).add(cross(a, y, b, x).multiply(sin)).add(c.multiply(along));
    Gradient u = x.multiply(cos)
        .add(cross(b, z, c, y).multiply(sin))
        .add(a.multiply(along))
        .divide(depth);
    Gradient v = y.multiply(cos)
        .add(cross(c, x, a, z).multiply(sin))
        .add(b.multiply(along))
        .divide(depth);
    Gradient radius2 = u.square().add(v.square());
    Gradient scale = camera[6].multiply(
        radius2.multiply(camera[9].add(camera[10].multiply(radius2))).add(1));
    return new Gradient[] {
      weight.multiply(u.multiply(scale).add(camera[7]).subtract(seen[0])),
      weight.multiply(v.multiply(scale).add(camera[8]).subtract(seen[1]))
    };
  }

  private static Gradient cross(Gradient a, Gradient b, Gradient c, Gradient d) {
    return a.multiply(b).subtract(c.multiply(d));
  }
}
