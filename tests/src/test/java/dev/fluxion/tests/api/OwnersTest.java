package dev.fluxion.tests.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.Javac;
import java.lang.reflect.Modifier;
import java.util.List;
import org.junit.jupiter.api.Test;

class OwnersTest {
  private static final String SQUARE =
      "@dev.fluxion.Differentiable static double f(double x) { return x * x; }";

  @Test
  void everyKindOfTypeMayOwnAMethod() {
    Compilation compilation = Javac.withFluxion()
        .compile(
            "interface Face { " + SQUARE + " }",
            "enum Choice { ONE; " + SQUARE + " }",
            "record Pair(double x, int f) { " + SQUARE + " }",
            "class Box<T extends Number> { " + SQUARE + " }",
            "class Top { private static class Hidden { class Deep { " + SQUARE + " } } }",
            "interface Secretive { " + SQUARE.replace("static", "private static") + " }",
            "@Deprecated class Old { @Deprecated(forRemoval = true) " + SQUARE + " }",
            "class Math { " + SQUARE + " }",
            "class Tape { " + SQUARE + " }",
            "class First {} class Second { " + SQUARE + " }")
        .requireClean();
    for (String owner : List.of(
        "Face",
        "Choice",
        "Pair",
        "Box",
        "Top_Hidden_Deep",
        "Secretive",
        "Old",
        "Math",
        "Tape",
        "Second")) {
      assertEquals(6, compilation.call(owner + "Grad", "f", 3.0).number("dX"), owner);
      assertEquals(9.0, compilation.call(owner + "Grad", "fValue", 3.0).object(), owner);
      assertEquals(12, compilation.call(owner + "Jvp", "f", 3.0, 2.0).number("tangent"), owner);
    }
  }

  @Test
  void generatedMethodsAreAsVisibleAsTheOriginals() throws NoSuchMethodException {
    Class<?> grad = Javac.withFluxion().compile("""
            package lib;
            import dev.fluxion.Differentiable;
            public final class Model {
              private Model() {}
              @Differentiable public static double open(double x) { return x; }
              @Differentiable static double local(double x) { return x; }
              @Differentiable private static double secret(double x) { return x; }
            }
            """, """
            package app;
            class Client { double slope = lib.ModelGrad.open(1).dX() + lib.ModelJvp.open(1, 1).tangent(); }
            """).requireClean().load("lib.ModelGrad");
    assertEquals(Modifier.STATIC, grad.getDeclaredMethod("local", double.class).getModifiers());
    assertEquals(Modifier.STATIC, grad.getDeclaredMethod("secret", double.class).getModifiers());
  }

  @Test
  void awkwardSignaturesGiveCleanSource() {
    Compilation compilation = Javac.withFluxion().compile("""
            import dev.fluxion.*;
            import java.util.List;
            class Model {
              private enum Mode { FAST }
              private static class Oops extends Exception { private static final long serialVersionUID = 1; }
              @Differentiable static double names(double x, double X, double dX, double[] seed, double tape, double value) { return x * X * dX * seed[0] * tape * value; }
              @Differentiable static <T extends Number, E extends Exception> double generic(double x, List<? extends T> items, T one) throws E { return x * items.size() * one.doubleValue(); }
              @Differentiable static double hidden(double x, Mode mode) throws Oops { if (mode != null) throw new Oops(); return x * x; }
              @SafeVarargs @Differentiable static double lists(double x, List<String>... lists) { return x * lists.length; }
              @Differentiable static double toString(double x) { return x; }
              @Differentiable static double cased(double x) { return x; }
              @Differentiable static double Cased(double x) { return 2 * x; }
              @Differentiable static void nothing(double x) {}
              @Differentiable static double never(double x) { throw new IllegalStateException(); }
            }
            """).requireClean();
    assertEquals(
        6, compilation.call("ModelGrad", "generic", 1.0, List.of(1, 2), 3).number("dX"));
    assertEquals(6, compilation.call("ModelGrad", "hidden", 3.0, null).number("dX"));
    assertEquals(2, compilation.call("ModelGrad", "Cased", 3.0).number("dX"));
  }
}
