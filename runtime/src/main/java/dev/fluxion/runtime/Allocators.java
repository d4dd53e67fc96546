package dev.fluxion.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Makes objects without running their own classes' constructors, as deserialisation does. */
final class Allocators {
  private Allocators() {}

  /** A handle that takes the parameters of a superclass's constructor. */
  static MethodHandle of(Class<?> type, Constructor<?> inherited)
      throws ReflectiveOperationException {
    Class<?> factory = factoryClass(type);
    Object constructor = factory
        .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
        .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, inherited);
    return MethodHandles.lookup()
        .findStatic(
            Allocators.class,
            "construct",
            MethodType.methodType(Object.class, Constructor.class, Object[].class))
        .bindTo(constructor)
        .asCollector(Object[].class, inherited.getParameterCount());
  }

  /** Naming this class in source brings a warning that cannot be suppressed. */
  private static Class<?> factoryClass(Class<?> needed) {
    try {
      return Class.forName("sun.reflect.ReflectionFactory");
    } catch (ClassNotFoundException e) {
      throw new LinkageError(
          "Differentiating the constructor of %s needs module jdk.unsupported: add \"requires jdk.unsupported;\" to your module, or run with --add-modules jdk.unsupported."
              .formatted(needed.getName()),
          e);
    }
  }

  static Object construct(Constructor<?> constructor, Object[] arguments) throws Throwable {
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
