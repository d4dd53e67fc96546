package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static java.lang.invoke.MethodType.methodType;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class MembersTest {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
  private static final String OWNER = "dev.fluxion.runtime.Guarded";

  @Test
  void callsPrivateConstructorsAndMethods() throws Throwable {
    var create =
        Members.constructor(LOOKUP, OWNER, "([D)V", methodType(Object.class, Object.class));
    var at = Members.method(
        LOOKUP, OWNER, "at", "(I)D", methodType(double.class, Object.class, int.class));
    var first =
        Members.method(LOOKUP, OWNER, "first", "([D)D", methodType(double.class, Object.class));
    Object values = new double[] {3, 4};
    Object guarded = (Object) create.invokeExact(values);
    assertEquals(4, (double) at.invokeExact(guarded, 1));
    assertEquals(6, (double) first.invokeExact(values));
  }

  @Test
  void readsAndWritesPrivateFields() throws Throwable {
    String child = OWNER + "$Child";
    Object guarded =
        Members.constructor(LOOKUP, child, "()V", methodType(Object.class)).invoke();
    Members.setter(LOOKUP, OWNER, "count", methodType(void.class, Object.class, int.class))
        .invoke(guarded, 5);
    var inherited = Members.getter(LOOKUP, child, "count", methodType(int.class, Object.class));
    assertEquals(5, (int) inherited.invokeExact(guarded));
    assertEquals(2, (double)
        Members.getter(LOOKUP, OWNER, "scale", methodType(double.class)).invokeExact());
  }

  @Test
  void loadingDoesNotInitialise() {
    assertEquals(Guarded.Uninitialisable.class, Members.type(LOOKUP, OWNER + "$Uninitialisable"));
  }

  @Test
  void missingMembersAreBlamedOnAStaleClass() {
    var as = methodType(double.class);
    assertStale("class no.Such", () -> Members.type(LOOKUP, "no.Such"));
    assertStale("Guarded.gone()D", () -> Members.method(LOOKUP, OWNER, "gone", "()D", as));
    assertStale("Guarded.at(I)D", () -> Members.method(LOOKUP, OWNER, "at", "(I)D", as));
    assertStale("Lno/Such;", () -> Members.constructor(LOOKUP, OWNER, "(Lno/Such;)V", as));
    assertStale("Guarded.gone", () -> Members.getter(LOOKUP, OWNER, "gone", as));
    assertStale(
        "Guarded.gone",
        () -> Members.setter(
            LOOKUP, OWNER, "gone", methodType(void.class, Object.class, Object.class)));
  }

  private static void assertStale(String member, Executable action) {
    assertThrowsSaying(LinkageError.class, action, member, "MembersTest", "stale");
  }

  @Test
  void aClosedPackageIsNamedWithItsRemedy() {
    assertThrowsSaying(
        LinkageError.class,
        () -> Members.getter(
            LOOKUP, "java.util.ArrayList", "size", methodType(int.class, Object.class)),
        "ArrayList.size",
        "--add-opens java.base/java.util=ALL-UNNAMED");
  }

  @Test
  void rethrowKeepsCheckedExceptions() {
    IOException failure = new IOException();
    assertSame(failure, assertThrows(IOException.class, () -> Members.rethrow(failure)));
  }
}
