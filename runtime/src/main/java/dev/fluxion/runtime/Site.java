package dev.fluxion.runtime;

import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The place in the user's source for which generated code is recording.
 *
 * @param line such as {@code Model.java:12}
 * @param loop the line of the outermost loop around it, in its method or a caller
 * @param depth how many generated methods were in sight
 */
record Site(String line, @Nullable String loop, int depth) {
  /** Bounds the cost in a deep recursion. */
  private static final int MOST_FRAMES = 64;

  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** Whether it is a checkpointed loop or call, and stands for its snapshots and its log. */
  boolean isCheckpointed() {
    return line.endsWith(" (checkpoints)");
  }

  /** Finds the site from this thread's call stack. */
  static Site here() {
    return WALKER.walk(Site::of);
  }

  private static Site of(Stream<StackFrame> stack) {
    Iterator<StackFrame> frames = stack
        .limit(MOST_FRAMES)
        .filter(frame -> !isRuntime(frame.getDeclaringClass()))
        .iterator();
    Site site = new Site("An unknown line", null, 0);
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      LineTable table = LineTable.of(frame.getDeclaringClass());
      Site own = table.at(frame.getLineNumber());
      if (site.depth == 0) {
        site = own != null ? own : new Site(frame.toStackTraceElement().toString(), null, 1);
      } else if (own != null) {
        site = new Site(site.line, own.loop != null ? own.loop : site.loop, site.depth + 1);
      }
      if (table.isEmpty()) {
        break;
      }
    }
    return site;
  }

  private static boolean isRuntime(Class<?> type) {
    return type.getPackageName().equals(Site.class.getPackageName())
        && type.getProtectionDomain().equals(Site.class.getProtectionDomain());
  }
}
