package dev.fluxion.runtime;

import java.lang.reflect.Method;

/**
 * Finds an anonymous class whose number the processor could not know, because code before it used a
 * class that was yet to be generated. Its name has {@code [method:supertype:n]} in the place of that
 * number: it is the nth such class, from 0, in the methods of that name, or else in initialisers.
 */
final class AnonymousClasses {
  private AnonymousClasses() {}

  static Class<?> load(String name, ClassLoader loader) throws ClassNotFoundException {
    int open = name.indexOf('[');
    if (open < 0) {
      return Class.forName(name, false, loader);
    }
    int close = name.indexOf(']');
    String[] key = name.substring(open + 1, close).split(":", -1);
    int earlier = Integer.parseInt(key[2]);
    for (int number = 1; ; number++) {
      Class<?> candidate = Class.forName(name.substring(0, open) + number, false, loader);
      if (candidate.isAnonymousClass()
          && !candidate.isSynthetic()
          && methodOf(candidate).equals(key[0])
          && supertypeOf(candidate).getSimpleName().equals(key[1])
          && earlier-- == 0) {
        return load(candidate.getName() + name.substring(close + 1), loader);
      }
    }
  }

  private static String methodOf(Class<?> type) {
    Method method = type.getEnclosingMethod();
    String name = method == null ? "" : method.getName().replaceAll("^lambda\\$(.*)\\$\\d+$", "$1");
    return name.equals("new") || name.equals("static") ? "" : name;
  }

  private static Class<?> supertypeOf(Class<?> type) {
    return type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass();
  }
}
