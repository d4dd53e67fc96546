package dev.fluxion.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartialsTest {
  @ParameterizedTest
  @CsvSource({
    "6,3,18,2",
    "0,Infinity,0,0",
    "0,NaN,0,0",
    "NaN,0,0,NaN",
    "0,0,0,0",
    "1,0,0,Infinity",
    "NaN,1,NaN,NaN"
  })
  void zeroStaysZero(float a, float b, float product, float quotient) {
    assertEquals(product, Partials.times(a, b));
    assertEquals(quotient, Partials.over(a, b));
    assertEquals(product, Partials.times((double) a, (double) b));
    assertEquals(quotient, Partials.over((double) a, (double) b));
  }

  @ParameterizedTest
  @CsvSource({"0,1", "-2,0.2", "1e155,1e-310", "Infinity,0", "NaN,NaN"})
  void atan(double x, double expected) {
    assertClose(expected, Partials.atan(x));
  }

  @Test
  void tanhKeepsItsDigitsInTheTails() {
    for (double x = -356; x <= 356; x += 0.125) {
      assertClose(1 / Math.cosh(x) / Math.cosh(x), Partials.tanh(x, Math.tanh(x)));
    }
    assertEquals(0, Partials.tanh(Double.POSITIVE_INFINITY, 1));
  }

  @ParameterizedTest
  @CsvSource({
    "2,3,12",
    "-2,3,12",
    "-2,2,-4",
    "-2,-2,0.25",
    "-2,0.5,NaN",
    "0,0,0",
    "5,0,0",
    "NaN,0,0",
    "0,1,1",
    "0,3,0",
    "0,0.5,Infinity",
    "-0.0,0.5,Infinity",
    "1e-200,2,2e-200",
    "-1e-120,3,3e-240",
    "-1e100,4,-4e300",
    "0x1p-1030,0x1p-100,0x1p930",
    "0.5,1080,0x438p-1079",
    "Infinity,-1,0",
    "0.5,Infinity,0"
  })
  void powByBase(double x, double y, double expected) {
    assertClose(expected, Partials.powBase(x, y, Math.pow(x, y)));
  }

  @ParameterizedTest
  @CsvSource({
    "2,3,5.545177444479562",
    "2,0,0.6931471805599453",
    "2,1024,1.2460659279417838e308",
    "0,2,0",
    "0,0,0",
    "0,-1,-Infinity",
    "Infinity,-1,0",
    "-2,2,NaN"
  })
  void powByExponent(double x, double y, double expected) {
    assertClose(expected, Partials.powExponent(x, y, Math.pow(x, y)));
  }

  @ParameterizedTest
  @CsvSource({
    "3,-4,-0.16",
    "0,0,0",
    "3e200,4e200,1.6e-201",
    "3e-200,4e-200,1.6e199",
    "1e160,1e20,1e-300",
    "1,Infinity,0",
    "NaN,1,NaN"
  })
  void atan2(double a, double b, double expected) {
    assertClose(expected, Partials.atan2(a, b));
  }

  @ParameterizedTest
  @CsvSource({
    "-3,4,-0.6",
    "0,0,0",
    "1.2e308,1.6e308,0.6",
    "4.9e-324,4.9e-324,0.7071067811865475",
    "-Infinity,1,-1",
    "1,Infinity,0",
    "NaN,1,NaN"
  })
  void hypot(double a, double b, double expected) {
    assertClose(expected, Partials.hypot(a, b, Math.hypot(a, b)));
  }

  private static void assertClose(double expected, double actual) {
    double tolerance =
        Double.isFinite(expected) ? 1e-14 * Math.abs(expected) + Double.MIN_VALUE : 0;
    assertEquals(expected, actual, tolerance);
  }
}
