package dev.fluxion.tests.harness;

import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls methods by name, choosing among overloads by the exact types of the arguments. */
final class Reflection {
  private Reflection() {}

  static Object invoke(Class<?> owner, Object receiver, String name, Object[] given) {
    // A lone double[][] arrives as the varargs array itself.
    Object[] arguments = given.getClass() == Object[].class ? given : new Object[] {given};
    Method method = find(owner, name, arguments);
    try {
      method.setAccessible(true);
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      throw Reflection.<RuntimeException>rethrow(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(method.toString(), e);
    }
  }

  private static Method find(Class<?> owner, String name, Object[] arguments) {
    List<Method> named = Stream.concat(
            Stream.of(owner.getDeclaredMethods()), Stream.of(owner.getMethods()))
        .filter(method -> method.getName().equals(name) && !method.isBridge())
        .distinct()
        .toList();
    List<Method> fitting =
        named.stream().filter(method -> accepts(method, arguments)).toList();
    if (fitting.size() != 1) {
      List<String> types = Stream.of(arguments)
          .map(argument -> argument == null ? "null" : argument.getClass().getSimpleName())
          .toList();
      throw new Mismatch(
          "signature",
          fitting.size() + " methods " + owner.getName() + "." + name + " accept " + types
              + " among " + named);
    }
    return fitting.get(0);
  }

  private static boolean accepts(Method method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length).allMatch(i -> accepts(types[i], arguments[i]));
  }

  private static boolean accepts(Class<?> type, Object argument) {
    return argument == null
        ? !type.isPrimitive()
        : MethodType.methodType(type).wrap().returnType().isInstance(argument);
  }

  /** Erasure lets a checked exception through, so that tests see the original's. */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
