package dev.fluxion.tests.tuned;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What goes on the tape, and what does not. */
class TapeTest {

  @Test
  void linearLoopStoresNothing() {
    assertEquals(List.of(), tapeCalls(Probe.reverseOf("""
        for (int t = 0; t < 9; t++) {
          for (int i = 1; i < x.length; i += 2) y[i] = 0.5 * (y[i] + x[i - 1]);
        }
        return y[1] + y[3];
        """)));
  }

  @Test
  void elementsThatStayAsTheyAreGetReadAgain() {
    assertEquals(List.of(), tapeCalls(Probe.reverseOf("""
        double[] z = new double[x.length];
        for (int i = 0; i < x.length; i++) z[i] = x[i] * y[(3 * i + 1) % y.length];
        return z[0] * z[2];
        """)));
  }

  @Test
  void passiveWorkIsNotRecorded() {
    String reverse = Probe.reverseOf("""
        double scale = 1;
        for (int i = 0; i < 9; i++) scale = Math.cos(scale);
        double unused = 1;
        for (double v : y) unused *= Math.sin(v);
        return unused > 2 ? 0 : scale * x[0];
        """);
    assertEquals(List.of(), tapeCalls(reverse));
    assertFalse(reverse.contains("dScale") || reverse.contains("dUnused"), reverse);
  }

  @Test
  void sumOfIndependentTermsKeepsNoTape() {
    assertEquals(List.of(), tapeCalls(Probe.reverseOf("""
        double sum = 0;
        for (int i = 0; i < 1000; i++) sum += Math.exp(Math.sin(i * 0.01 * x[i % x.length]) * y[0]);
        return Math.log(sum);
        """)));
  }

  @Test
  void sumOfSumsKeepsNoTape() {
    assertEquals(List.of(), tapeCalls(Probe.reverseOf("""
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
          for (int j = i + 1; j < x.length; j++) sum += Math.sin(x[i] - y[j]);
        }
        return Math.exp(0.01 * sum);
        """)));
  }

  @Test
  void sumsThatAreOnlyScaledAndAddedKeepNoTapeAcrossIterations() {
    assertEquals(List.of("pushDouble", "popDouble"), tapeCalls(Probe.reverseOf("""
        double sines = 0;
        double rest = 0;
        for (int i = 0; i < x.length; i++) {
          sines += Math.sin(x[i] * y[i]);
          rest += waves(y, x[i]);
        }
        return sines / x.length - 0.5 * rest;
        """, """
        static double waves(double[] a, double k) {
          double total = 0;
          for (double e : a) total += Math.cos(e * k);
          return total;
        }
        """)));
  }

  @Test
  void sumOverAScratchArrayKeepsNoTape() {
    String reverse = Probe.reverseOf("""
        double[] w = new double[3];
        double sum = 0;
        for (double v : x) {
          fill(w, v);
          sum += w[0] * w[1] * w[2];
        }
        return sum * y[0];
        """, """
        static void fill(double[] w, double v) {
          for (int j = 0; j < w.length; j++) w[j] = Math.sin(v + j);
        }
        """);
    assertEquals(List.of(), tapeCalls(reverse));
  }

  @Test
  void loopOfKnownLengthReservesOnce() {
    assertEquals(List.of("reserve", "release"), tapeCalls(Probe.reverseOf("""
        double p = 1;
        for (int i = 0; i < x.length; i++) p = Math.sin(p * x[i]) + y[i];
        return p;
        """)));
  }

  @Test
  void countersAreReversedAndNotStoredForEachIteration() {
    String reverse = Probe.reverseOf("""
        double[] packed = new double[x.length * x.length];
        int next = 0;
        for (int i = 0; i < x.length; i++) {
          for (int j = 0; j <= i; j++) packed[next++] = x[i] * y[j];
        }
        long k = 0;
        while (k * k < next) {
          packed[(int) k] += x[1] * y[2];
          k += 2;
        }
        return packed[2] * packed[7];
        """);
    assertEquals(List.of(), tapeCalls(reverse));
  }

  @Test
  void scratchArrayWithACheapFormulaIsComputedAgain() {
    assertEquals(List.of(), tapeCalls(Probe.reverseOf("""
        double[] gap = new double[x.length];
        double[] out = new double[x.length];
        for (int k = 0; k < 3; k++) {
          for (int i = 0; i < x.length; i++) gap[i] = x[i] - y[k];
          for (int i = 0; i < x.length; i++) out[i] += gap[i] * y[i];
        }
        return out[0] * out[3];
        """)));
  }

  @Test
  void costlyResultIsStoredAndNotComputedAgain() {
    String reverse = Probe.reverseOf("""
        for (int i = 0; i < x.length; i++) y[i] = Math.exp(x[i]);
        return y[0] * y[1];
        """);
    assertEquals(1, reverse.split("Math\\.exp", -1).length - 1, reverse);
    assertTrue(tapeCalls(reverse).contains("reserve"), reverse);
  }

  @ParameterizedTest
  @CsvSource({"sum, true", "0.5 * sum, false"})
  void branchBesideItsAdjointKeepsItsNumbersInVariables(String kept, boolean tapeless) {
    String reverse = Probe.reverseOf("""
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
          double term = x[i];
          if (i %% 3 != 0) term = i %% 2 == 0 ? Math.exp(term * y[i]) : Math.exp(y[i]) * y[0];
          sum = %s + term * Math.cos(term);
        }
        return Math.sin(sum);
        """.formatted(kept));
    assertEquals(tapeless, tapeCalls(reverse).isEmpty(), reverse);
  }

  @Test
  void sineAndCosineOfOneAngleServeEachOther() {
    String reverse = Probe.reverseOf("""
        for (int i = 0; i < x.length; i++) y[i] = Math.cos(x[i]) * y[i] + Math.sin(x[i]) + Math.sin(y[i]);
        return y[0] * y[1];
        """);
    assertEquals(2, reverse.split("Math\\.sin", -1).length - 1, reverse);
    assertEquals(2, reverse.split("Math\\.cos", -1).length - 1, reverse);
  }

  @ParameterizedTest
  @CsvSource({"'', true", "y[i] *= sign;, false"})
  void whatOnlyOneArmNeedsIsStoredInThatArm(String outside, boolean inArm) {
    String reverse = Probe.reverseOf("""
        double sign = 1;
        for (int i = 0; i < x.length; i++) {
          %s
          if (i %% 3 != 0) {
            y[0] += sign * y[1] * scaled(y, x[i]);
            sign = -sign;
          }
        }
        return y[0] * y[2];
        """.formatted(outside), """
        static double scaled(double[] a, double k) {
          for (int j = 1; j < a.length; j++) a[j] *= 1 + 0.1 * k;
          return a[2];
        }
        """);
    assertEquals(inArm, reverse.contains("\n          tape.pushDouble(sign);"), reverse);
    assertEquals(1, reverse.split("pushDouble\\(sign\\)", -1).length - 1, reverse);
  }

  @Test
  void sumAlongAnArrayStoresItsTermsRatherThanCopyTheGradient() {
    String reverse = Probe.reverseOf("""
        double sum = 0, top = y[0];
        for (double v : x) sum += Math.exp(v - top);
        return Math.log(sum);
        """);
    assertEquals(List.of("reserve", "release"), tapeCalls(reverse));
    assertFalse(reverse.contains("dXSum"), reverse);
  }

  @ParameterizedTest
  @CsvSource({"3, false", "x.length - 2, true"})
  void loopsOverATinyArrayAreWrittenOut(String bound, boolean arrayStays) {
    String reverse = Probe.reverseOf("""
        double[] w = new double[3];
        double dot = 0;
        for (int i = 0; i < 3; i++) w[i] = x[i] - y[3 - i];
        for (int i = 0; i < %s; i++) dot += w[(i + 1) %% 3] * w[i %% 3];
        return dot;
        """.formatted(bound));
    assertEquals(arrayStays, reverse.contains("new double[3]"), reverse);
  }

  private static List<String> tapeCalls(String source) {
    return Probe.matches("(?<=tape\\.)(push|pop|reserve|release)\\w*", source);
  }
}
