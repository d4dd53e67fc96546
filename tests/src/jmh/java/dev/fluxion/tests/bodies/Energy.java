package dev.fluxion.tests.bodies;

import dev.fluxion.Constant;
import dev.fluxion.Differentiable;

/** The potential energy of bodies that attract each other, in several spellings. */
final class Energy {
  private Energy() {}

  @Differentiable
  static double plain(double[] q, @Constant double[] mass) {
    double energy = 0;
    for (int i = 0; i < mass.length; i++) {
      for (int j = i + 1; j < mass.length; j++) {
        double x = q[3 * i] - q[3 * j];
        double y = q[3 * i + 1] - q[3 * j + 1];
        double z = q[3 * i + 2] - q[3 * j + 2];
        energy -= mass[i] * mass[j] / Math.sqrt(x * x + y * y + z * z);
      }
    }
    return energy;
  }

  @Differentiable
  static double localRecords(double[] q, @Constant double[] mass) {
    double energy = 0;
    for (int i = 0; i < mass.length; i++) {
      for (int j = i + 1; j < mass.length; j++) {
        energy -= mass[i] * mass[j] / Vec3.at(q, i).minus(Vec3.at(q, j)).norm();
      }
    }
    return energy;
  }

  @Differentiable
  static double builtArray(double[] q, @Constant double[] mass) {
    Vec3[] positions = new Vec3[mass.length];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = Vec3.at(q, i);
    }
    return recordParameter(positions, mass);
  }

  @Differentiable
  static double recordParameter(Vec3[] positions, @Constant double[] mass) {
    double energy = 0;
    for (int i = 0; i < mass.length; i++) {
      for (int j = i + 1; j < mass.length; j++) {
        energy -= mass[i] * mass[j] / positions[i].minus(positions[j]).norm();
      }
    }
    return energy;
  }
}
