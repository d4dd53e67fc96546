package dev.fluxion.samples.gradbench;

import static dev.fluxion.samples.gradbench.Reprojection.CAMERA_SIZE;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The eval {@code ba}. Observation i is of point i mod m by camera i mod n. All are alike, but each
 * is computed, and the output is a sample of the whole.
 */
final class BundleAdjustment {
  private static final int POINT_SIZE = 3;
  private static final int ENTRIES_PER_OBSERVATION = 2 * (CAMERA_SIZE + POINT_SIZE + 1) + 1;
  private static final int MOST_COPIES = Integer.MAX_VALUE / 2 / ENTRIES_PER_OBSERVATION;
  private static final int SAMPLED_ENTRIES = 30;

  private final double[][] cameras;
  private final double[][] points;
  private final double[] weights;
  private final double[][] features;

  private BundleAdjustment(Input input) {
    cameras = copies(input.get("cam").vector(CAMERA_SIZE), input.get("n"));
    points = copies(input.get("x").vector(POINT_SIZE), input.get("m"));
    features = copies(input.get("feat").vector(2), input.get("p"));
    weights = new double[features.length];
    Arrays.fill(weights, input.get("w").number());
  }

  static Map<String, Supplier<Object>> functions(Input input) {
    BundleAdjustment scene = new BundleAdjustment(input);
    return Map.of("objective", scene::objective, "jacobian", scene::jacobian);
  }

  private static double[][] copies(double[] row, Input count) {
    return Stream.generate(row::clone)
        .limit(count.integer(1, MOST_COPIES))
        .toArray(double[][]::new);
  }

  private Object objective() {
    int count = weights.length;
    double[] errors = new double[2 * count];
    double[] weightErrors = new double[count];
    for (int i = 0; i < count; i++) {
      double[] error = Reprojection.error(
          cameras[i % cameras.length], points[i % points.length], weights[i], features[i]);
      System.arraycopy(error, 0, errors, 2 * i, 2);
      weightErrors[i] = Reprojection.weightError(weights[i]);
    }
    return Map.of(
        "reproj_error", Map.of("elements", Arrays.copyOf(errors, 2), "repeated", count),
        "w_err", Map.of("element", weightErrors[0], "repeated", count));
  }

  /** The rows are the errors and then the weights' errors; the columns cameras, points and weights. */
  private Object jacobian() {
    int count = weights.length;
    int firstPoint = CAMERA_SIZE * cameras.length;
    int firstWeight = firstPoint + POINT_SIZE * points.length;
    CompressedRows matrix = new CompressedRows(3 * count, ENTRIES_PER_OBSERVATION * count);
    for (int i = 0; i < count; i++) {
      int camera = i % cameras.length;
      int point = i % points.length;
      var block =
          ReprojectionGrad.errorJacobian(cameras[camera], points[point], weights[i], features[i]);
      for (int row = 0; row < 2; row++) {
        matrix.add(CAMERA_SIZE * camera, block.dCamera()[row]);
        matrix.add(firstPoint + POINT_SIZE * point, block.dPoint()[row]);
        matrix.add(firstWeight + i, block.dWeight()[row]);
        matrix.endRow();
      }
    }
    for (int i = 0; i < count; i++) {
      matrix.add(firstWeight + i, ReprojectionGrad.weightError(weights[i]).dWeight());
      matrix.endRow();
    }
    return matrix.sample();
  }

  private static final class CompressedRows {
    private final int[] rowStarts;
    private final int[] columns;
    private final double[] values;
    private int rows;
    private int entries;

    CompressedRows(int rowCount, int entryCount) {
      rowStarts = new int[rowCount + 1];
      columns = new int[entryCount];
      values = new double[entryCount];
    }

    void add(int firstColumn, double... block) {
      for (int j = 0; j < block.length; j++) {
        columns[entries] = firstColumn + j;
        values[entries++] = block[j];
      }
    }

    void endRow() {
      rowStarts[++rows] = entries;
    }

    /** The first few elements of each array, and the last. */
    Map<String, Object> sample() {
      return Map.of(
          "rows", sampled(rowStarts.length).map(i -> rowStarts[i]).toArray(),
          "cols", sampled(entries).map(i -> columns[i]).toArray(),
          "vals", sampled(entries).mapToDouble(i -> values[i]).toArray());
    }

    private static IntStream sampled(int length) {
      return IntStream.concat(
          IntStream.range(0, Math.min(SAMPLED_ENTRIES, length - 1)), IntStream.of(length - 1));
    }
  }
}
