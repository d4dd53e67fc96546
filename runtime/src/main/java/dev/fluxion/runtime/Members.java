package dev.fluxion.runtime;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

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

  /** Loads a class without initialising it. An anonymous one may be named as {@link AnonymousClasses} says. */
  public static Class<?> type(Lookup caller, String binaryName) {
    try {
      return AnonymousClasses.load(binaryName, caller.lookupClass().getClassLoader());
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

  /** Returns a handle that calls a method as {@code super.name(...)} does in {@code owner}. */
  public static MethodHandle special(
      Lookup caller, String owner, String name, String descriptor, MethodType as) {
    int dot = name.lastIndexOf('.');
    return link(
        caller,
        owner,
        "method " + name + descriptor,
        as,
        type -> inside(caller, type)
            .findSpecial(
                type(caller, name.substring(0, dot)),
                name.substring(dot + 1),
                parse(descriptor, type),
                type));
  }

  /**
   * Returns a handle that makes an instance of {@code owner} by running only a constructor of one of
   * its superclasses. Generated code then runs its own copy of the others.
   */
  public static MethodHandle allocator(
      Lookup caller, String owner, String superclass, String descriptor, MethodType as) {
    return link(
        caller,
        owner,
        "constructor " + superclass + descriptor,
        as,
        type -> Allocators.of(
            type,
            type(caller, superclass)
                .getDeclaredConstructor(parse(descriptor, type).parameterArray())));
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
      if (Captures.isCapture(name)) {
        return captureGetter(caller, type, name, as);
      }
      Field field = findField(type, name);
      return isInherited(field, type)
          ? inside(caller, type).findGetter(type, name, field.getType())
          : inside(caller, field.getDeclaringClass()).unreflectGetter(field);
    });
  }

  /** Javac leaves out a capture that a class does not use, or can get from its outer instance. */
  private static MethodHandle captureGetter(
      Lookup caller, Class<?> type, String name, MethodType as)
      throws ReflectiveOperationException {
    Field own = Captures.field(type, name);
    Field step = own != null ? own : Captures.field(type, Captures.OUTER);
    if (step == null) {
      return MethodHandles.empty(as);
    }
    MethodHandle getter = inside(caller, type).unreflectGetter(step);
    return own != null
        ? getter
        : MethodHandles.filterReturnValue(
            getter,
            MethodHandles.explicitCastArguments(
                captureGetter(caller, step.getType(), name, as),
                as.changeParameterType(0, step.getType())));
  }

  /** A protected field of a library's class is in reach only from a subclass. */
  private static boolean isInherited(Field field, Class<?> type) {
    return field.getDeclaringClass() != type
        && Modifier.isProtected(field.getModifiers())
        && !Modifier.isStatic(field.getModifiers());
  }

  /** Returns a handle that writes a field. A final one must be that of an object under construction. */
  public static MethodHandle setter(Lookup caller, String owner, String name, MethodType as) {
    return link(caller, owner, "writable field " + owner + "." + name, as, type -> {
      Field field = Captures.isCapture(name) ? Captures.field(type, name) : findField(type, name);
      if (field == null) {
        return MethodHandles.empty(as);
      } else if (isInherited(field, type)) {
        return inside(caller, type).findSetter(type, name, field.getType());
      }
      Lookup inside = inside(caller, field.getDeclaringClass());
      if (Modifier.isFinal(field.getModifiers())) {
        unlock(caller, field);
      }
      return inside.unreflectSetter(field);
    });
  }

  /** Makes a field accessible, with the rights of the generated class. */
  static Field opened(Lookup caller, Field field) {
    try {
      inside(caller, field.getDeclaringClass());
      unlock(caller, field);
      return field;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Makes the call in the generated class's name, as that may have access where this module has none. */
  private static void unlock(Lookup caller, Field field) throws ReflectiveOperationException {
    MethodHandle setAccessible = caller.findVirtual(
        Field.class, "setAccessible", MethodType.methodType(void.class, boolean.class));
    try {
      setAccessible.invokeExact(field, true);
    } catch (Throwable failure) {
      throw rethrow(failure);
    }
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
    read(caller, type.getModule());
    try {
      return MethodHandles.privateLookupIn(type, caller);
    } catch (IllegalAccessException e) {
      throw new ClosedPackageException(type, caller.lookupClass().getModule(), e);
    }
  }

  /** A library's code may use a module that its user does not read. Only a module can add to its own reads. */
  private static void read(Lookup caller, Module other) {
    Module own = caller.lookupClass().getModule();
    if (!own.canRead(other)) {
      try {
        caller
            .findVirtual(
                Module.class, "addReads", MethodType.methodType(Module.class, Module.class))
            .invoke(own, other);
      } catch (Throwable failure) {
        throw rethrow(failure);
      }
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
