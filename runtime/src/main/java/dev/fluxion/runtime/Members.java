package dev.fluxion.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Field;

/**
 * Reaches the private members of users' classes. For generated code only.
 *
 * <p>Each method takes the generated class's own lookup, so it grants nothing that class could not
 * get for itself. Owners are binary names and descriptors are the JVM's. A handle has fixed arity,
 * takes any receiver first, and is adapted to the type {@code as} by {@link
 * MethodHandles#explicitCastArguments}, so its caller need not be able to name the types involved.
 *
 * <p>Failure is a {@link LinkageError}, which a static initialiser passes on with its message.
 */
public final class Members {
  private Members() {}

  /** Loads a class without initialising it. */
  public static Class<?> type(Lookup caller, String binaryName) {
    try {
      return Class.forName(binaryName, false, caller.lookupClass().getClassLoader());
    } catch (ClassNotFoundException e) {
      throw stale(caller, "class " + binaryName, e);
    }
  }

  /** Returns a handle on a static or instance method. */
  public static MethodHandle method(
      Lookup caller, String owner, String name, String descriptor, MethodType as) {
    String member = "method " + owner + "." + name + descriptor;
    return link(caller, owner, member, as, type -> findMethod(caller, type, name, descriptor));
  }

  /** Returns a handle on a constructor. Its descriptor returns {@code V}. */
  public static MethodHandle constructor(
      Lookup caller, String owner, String descriptor, MethodType as) {
    String member = "constructor " + owner + descriptor;
    return link(
        caller,
        owner,
        member,
        as,
        type -> inside(caller, type).findConstructor(type, parse(descriptor, type)));
  }

  /** Returns a handle that reads a static or instance field. */
  public static MethodHandle getter(Lookup caller, String owner, String name, MethodType as) {
    return link(caller, owner, "field " + owner + "." + name, as, type -> {
      Field field = findField(type, name);
      return inside(caller, field.getDeclaringClass()).unreflectGetter(field);
    });
  }

  /** Returns a handle that writes a static or instance field, which must not be final. */
  public static MethodHandle setter(Lookup caller, String owner, String name, MethodType as) {
    return link(caller, owner, "writable field " + owner + "." + name, as, type -> {
      Field field = findField(type, name);
      return inside(caller, field.getDeclaringClass()).unreflectSetter(field);
    });
  }

  /**
   * Throws {@code failure} unchanged, even if it is checked. It never returns: the result type lets
   * a caller write {@code throw Members.rethrow(failure)}.
   */
  public static RuntimeException rethrow(Throwable failure) {
    return Members.<RuntimeException>throwUnchecked(failure);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> RuntimeException throwUnchecked(Throwable failure) throws T {
    throw (T) failure;
  }

  private static MethodHandle link(
      Lookup caller, String owner, String member, MethodType as, Finder finder) {
    try {
      MethodHandle handle = finder.findIn(type(caller, owner));
      return MethodHandles.explicitCastArguments(handle.asFixedArity(), as);
    } catch (ClosedPackageException e) {
      throw new LinkageError(
          "%s cannot reach %s. %s"
              .formatted(caller.lookupClass().getName(), member, e.getMessage()),
          e.getCause());
    } catch (ReflectiveOperationException | TypeNotPresentException | WrongMethodTypeException e) {
      throw stale(caller, member, e);
    }
  }

  private static Lookup inside(Lookup caller, Class<?> type) throws ClosedPackageException {
    try {
      return MethodHandles.privateLookupIn(type, caller);
    } catch (IllegalAccessException e) {
      throw new ClosedPackageException(type, caller.lookupClass().getModule(), e);
    }
  }

  private static MethodHandle findMethod(
      Lookup caller, Class<?> type, String name, String descriptor)
      throws ReflectiveOperationException {
    Lookup lookup = inside(caller, type);
    MethodType signature = parse(descriptor, type);
    try {
      return lookup.findStatic(type, name, signature);
    } catch (IllegalAccessException notStatic) {
      return lookup.findVirtual(type, name, signature);
    }
  }

  private static Field findField(Class<?> type, String name) throws NoSuchFieldException {
    for (Class<?> declarer = type; declarer != null; declarer = declarer.getSuperclass()) {
      for (Field field : declarer.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          return field;
        }
      }
    }
    // What remains is an interface's constant.
    return type.getField(name);
  }

  private static MethodType parse(String descriptor, Class<?> owner) {
    return MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
  }

  private static LinkageError stale(Lookup caller, String member, Throwable cause) {
    return new LinkageError(
        "%s needs %s, which is missing or has changed. The generated class is stale: rebuild it from clean."
            .formatted(caller.lookupClass().getName(), member),
        cause);
  }

  @FunctionalInterface
  private interface Finder {
    MethodHandle findIn(Class<?> owner) throws ReflectiveOperationException;
  }

  /** Tells a module's refusal, which rebuilding will not cure, from a member that has changed. */
  private static final class ClosedPackageException extends ReflectiveOperationException {
    private static final long serialVersionUID = 1;

    ClosedPackageException(Class<?> type, Module caller, IllegalAccessException cause) {
      super(
          "Package %s must be opened: add \"opens %s;\" to its module, or run with --add-opens %s/%s=%s."
              .formatted(
                  type.getPackageName(),
                  type.getPackageName(),
                  type.getModule().getName(),
                  type.getPackageName(),
                  caller.isNamed() ? caller.getName() : "ALL-UNNAMED"),
          cause);
    }
  }
}
