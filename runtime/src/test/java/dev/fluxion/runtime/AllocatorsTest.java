package dev.fluxion.runtime;

import static java.lang.invoke.MethodType.methodType;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.Test;

/** The handles with which generated code makes an object in place of its constructors. */
class AllocatorsTest {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
  private static final String PARENT = Parent.class.getName();
  private static final String CHILD = Child.class.getName();

  private static class Parent {
    final int size;

    Parent(int size) {
      if (size < 0) {
        throw new NegativeArraySizeException();
      }
      this.size = size;
    }

    @SuppressWarnings("UnusedMethod") // It is called through a handle.
    int weight() {
      return size;
    }
  }

  private static final class Child extends Parent {
    private final double value;

    Child() {
      super(1);
      value = 5;
    }

    @Override
    int weight() {
      return -1;
    }
  }

  private static Child allocate(int size) throws Throwable {
    return (Child)
        Members.allocator(LOOKUP, CHILD, PARENT, "(I)V", methodType(Object.class, int.class))
            .invoke(size);
  }

  @Test
  void runsOnlyTheInheritedConstructor() throws Throwable {
    Child child = allocate(3);

    assertEquals(3, child.size);
    assertEquals(0, child.value);
    assertEquals(5, new Child().value);
  }

  @Test
  void throwsWhatThatConstructorThrows() {
    assertThrows(NegativeArraySizeException.class, () -> allocate(-1));
  }

  @Test
  void finalFieldsAreSetAfterwards() throws Throwable {
    Child child = allocate(3);
    Members.setter(LOOKUP, CHILD, "value", methodType(void.class, Object.class, double.class))
        .invoke(child, 2.0);

    assertEquals(2, child.value);
  }

  @Test
  void superCallSkipsTheOverride() throws Throwable {
    MethodHandle weight = Members.special(
        LOOKUP, CHILD, PARENT + ".weight", "()I", methodType(int.class, Object.class));

    assertEquals(3, (int) weight.invoke(allocate(3)));
  }
}
