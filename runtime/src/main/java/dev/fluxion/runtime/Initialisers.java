package dev.fluxion.runtime;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Finds parallel loops that run inside a static initialiser. Another thread that used the class
 * would wait for the initialiser, which waits for that thread.
 */
final class Initialisers {
  /** A walk of the stack is slow, so a loop is spared once it has run outside any initialiser. */
  private static final ClassValue<AtomicBoolean> CLEARED = new ClassValue<>() {
    @Override
    protected AtomicBoolean computeValue(Class<?> taskClass) {
      return new AtomicBoolean();
    }
  };

  private Initialisers() {}

  static boolean enclose(Workers.Task task) {
    AtomicBoolean cleared = CLEARED.get(task.getClass());
    if (cleared.get()) {
      return false;
    }
    boolean inside = StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    cleared.set(!inside);
    return inside;
  }
}
