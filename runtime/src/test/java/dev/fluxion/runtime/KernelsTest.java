package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The build runs this with the Vector API and without it. */
class KernelsTest {
  static IntStream lengths() {
    return IntStream.concat(IntStream.rangeClosed(0, 35), IntStream.of(63, 64, 65, 1001));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 8, 21})
  void aZeroFactorBeatsAnInfiniteOne(int n) {
    double[] x = new double[n];
    double[] z = new double[n];
    Arrays.fill(x, 2);
    Arrays.fill(z, 3);
    x[n / 2] = Double.POSITIVE_INFINITY;
    z[n / 2] = 0;
    assertEquals(6.0 * (n - 1), Kernels.dot(x, 0, z, 0, n));

    double[] y = new double[n];
    Kernels.setProduct(0.5, x, 0, z, 0, y, 0, n);
    assertArrayEquals(z, y);
    Kernels.setAffine(0, 0, x, 0, y, 0, n);
    assertEquals(6.0 * (n - 1), Kernels.dotAxpy(0, x, 0, z, 0, y, 0, n));
    Kernels.gather(0, 0, 0, x, 0, x, 0, y, 0, n);
    Kernels.axpy(0, x, 0, y, 0, n);
    Kernels.multiplyAdd(0.5, x, 0, z, 0, y, 0, n);
    assertArrayEquals(z, y);
    Kernels.axpy(Double.POSITIVE_INFINITY, z, 0, y, 0, n);
    assertEquals(0, y[n / 2]);
    assertEquals(Double.POSITIVE_INFINITY, y[0]);
  }

  @Test
  void tryAxpyDeclinesWhatMightThrowOrOverlap() {
    double[] x = new double[40];
    double[] y = new double[40];
    Arrays.fill(x, Double.POSITIVE_INFINITY);
    assertFalse(Kernels.tryAxpy(1, x, 1, y, 0, 40));
    assertFalse(Kernels.tryAxpy(1, x, 0, y, -1, 40));
    assertFalse(Kernels.tryAxpy(1, null, 0, y, 0, 40));
    assertFalse(Kernels.tryAxpy(1, y, 0, y, 1, 39));
    assertArrayEquals(new double[40], y);

    assertEquals(Kernels.vectorised(), Kernels.tryAxpy(0, x, 0, y, 0, 40));
    assertEquals(Kernels.vectorised() ? Double.NaN : 0, y[39]);
  }

  @ParameterizedTest
  @MethodSource("lengths")
  void matchesPlainLoops(int n) {
    Random random = new Random(n);
    for (int xAt = 0; xAt < 3; xAt++) {
      int yAt = 2 * xAt;
      int zAt = 5 - xAt;
      double[] x = random.doubles(xAt + n, -1, 1).toArray();
      double[] z = random.doubles(zAt + n, -1, 1).toArray();
      double[] y = random.doubles(yAt + n + 3, -1, 1).toArray();
      double[] expected = y.clone();
      double dot = 0;
      double sum = 0;
      for (int i = 0; i < n; i++) {
        dot += x[xAt + i] * z[zAt + i];
        sum += x[xAt + i];
        expected[yAt + i] += 0.3 * x[xAt + i];
        expected[yAt + i] += 0.7 * (x[xAt + i] * z[zAt + i]);
        expected[yAt + i] += 1.1;
        expected[yAt + i] += 0.9 * expected[yAt + i];
      }
      assertEquals(dot, Kernels.dot(x, xAt, z, zAt, n), 1e-12);
      assertEquals(sum, Kernels.sum(x, xAt, n), 1e-12);
      Kernels.axpy(0.3, x, xAt, y, yAt, n);
      Kernels.multiplyAdd(0.7, x, xAt, z, zAt, y, yAt, n);
      Kernels.add(1.1, y, yAt, n);
      Kernels.axpy(0.9, y, yAt, y, yAt, n);
      assertArrayEquals(expected, y);
      Kernels.clear(y, yAt, n);
      Arrays.fill(expected, yAt, yAt + n, 0);
      assertArrayEquals(expected, y);
    }
  }

  @ParameterizedTest
  @MethodSource("lengths")
  void joinedKernelsMatchSeparateOnes(int n) {
    Random random = new Random(n);
    double[] x = random.doubles(n + 1L, -1, 1).toArray();
    double[] z = random.doubles(n + 2L, -1, 1).toArray();
    double[] y = random.doubles(n + 40L, -1, 1).toArray();
    double[] expected = y.clone();
    for (int shift : new int[] {-20, -3, 0, 1, 20}) {
      Kernels.axpy(0.3, x, 1, expected, 20, n);
      Kernels.axpy(-0.7, z, 2, expected, 20 + shift, n);
      Kernels.gather(0.3, -0.7, shift, x, 1, z, 2, y, 20, n);
      assertArrayEquals(expected, y);
    }
    Kernels.axpy(0.3, x, 1, expected, 5, n);
    assertEquals(Kernels.dot(x, 1, z, 2, n), Kernels.dotAxpy(0.3, x, 1, z, 2, y, 5, n), 1e-12);
    assertArrayEquals(expected, y);

    Kernels.setAffine(0.3, 2, x, 1, y, 5, n);
    IntStream.range(0, n).forEach(i -> expected[5 + i] = 0.3 * x[1 + i] + 2);
    assertArrayEquals(expected, y);
    Kernels.setProduct(0.3, x, 1, z, 2, y, 5, n);
    IntStream.range(0, n).forEach(i -> expected[5 + i] = 0.3 * (x[1 + i] * z[2 + i]));
    assertArrayEquals(expected, y);
  }

  @Test
  void copyLeavesABadRangeToTheLoop() {
    double[] y = new double[3];
    Kernels.copy(null, 0, y, 0, 3);
    Kernels.copy(new double[] {1, 2, 3}, 1, y, 0, 3);
    Kernels.copy(new double[] {1, 2, 3}, -1, y, 0, 3);
    Kernels.copy(new double[] {1, 2, 3}, 1, y, 1, 2);
    assertArrayEquals(new double[] {0, 2, 3}, y);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, -1, Integer.MIN_VALUE})
  void anEmptyRangeTouchesNoArray(int n) {
    assertEquals(0, Kernels.dot(null, -1, null, -1, n));
    assertEquals(0, Kernels.sum(null, -1, n));
    Kernels.axpy(1, null, -1, null, -1, n);
    Kernels.multiplyAdd(1, null, -1, null, -1, null, -1, n);
    Kernels.add(1, null, -1, n);
    Kernels.clear(null, -1, n);
  }

  @Test
  void sumsKeepTheirBitsOnceCompiled() {
    double[] x = new Random(3).doubles(47, -1, 1).toArray();
    double dot = Kernels.dot(x, 0, x, 1, 46);
    double sum = Kernels.sum(x, 0, 47);
    for (int i = 0; i < 200_000; i++) {
      assertEquals(dot, Kernels.dot(x, 0, x, 1, 46));
      assertEquals(sum, Kernels.sum(x, 0, 47));
    }
  }

  @Test
  void usesTheVectorApiWhenPresent() {
    assertEquals(
        ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent(), Kernels.vectorised());
  }

  @Test
  void usesTheVectorApiFromANamedModule(@TempDir Path folder) throws Exception {
    Path classes = Path.of(
        Kernels.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path copy = Files.createDirectories(folder.resolve("dev/fluxion/runtime"));
    try (var files = Files.newDirectoryStream(classes.resolve("dev/fluxion/runtime"))) {
      for (Path file : files) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    Path descriptor = Files.writeString(
        folder.resolve("module-info.java"), "module named { exports dev.fluxion.runtime; }");
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-d", folder.toString(), descriptor.toString()));

    ModuleLayer boot = ModuleLayer.boot();
    var modules =
        boot.configuration().resolve(ModuleFinder.of(folder), ModuleFinder.of(), Set.of("named"));
    Class<?> kernels = boot.defineModulesWithOneLoader(
            modules, ClassLoader.getPlatformClassLoader())
        .findLoader("named")
        .loadClass(Kernels.class.getName());
    assertTrue(kernels.getModule().isNamed());
    assertEquals(Kernels.vectorised(), kernels.getMethod("vectorised").invoke(null));
  }
}
