package dev.fluxion.runtime;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lambdas of the interfaces that a generated class may not name, and those in constants. For generated code only. */
public final class Closures {
  private Closures() {}

  /** A lambda's captured variables and its code. */
  public interface Body {
    /** Runs the interface's abstract method. */
    @Nullable
    Object call(Object proxy, @Nullable Object[] arguments) throws Throwable;
  }

  /** Returns an instance of some interfaces, of which the first is not public if any is not. */
  public static Object proxy(Lookup caller, Body body, Class<?>... interfaces) {
    return Proxy.newProxyInstance(
        interfaces[0].getClassLoader(), interfaces, new Handler(caller, body));
  }

  /** Returns the body of what {@link #proxy} made, and null for anything else. */
  public static @Nullable Body bodyOf(@Nullable Object function) {
    return function instanceof Proxy
            && Proxy.getInvocationHandler(function) instanceof Handler handler
        ? handler.body()
        : null;
  }

  /** Returns an element of a constant list or map, by its index or key. */
  public static @Nullable Object element(@Nullable Object collection, Object key) {
    if (collection instanceof List<?> list) {
      return list.get((Integer) key);
    }
    return collection instanceof Map<?, ?> map ? map.get(key) : null;
  }

  /** Returns its argument, so that a cast of it is never redundant. */
  public static Object widen(Object constant) {
    return constant;
  }

  private record Handler(Lookup caller, Body body) implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
        throws Throwable {
      @Nullable Object[] arguments = given == null ? new Object[0] : given;
      Class<?> owner = method.getDeclaringClass();
      if (owner == Object.class) {
        return switch (method.getName()) {
          case "equals" -> proxy == arguments[0];
          case "hashCode" -> System.identityHashCode(proxy);
          default -> body.toString();
        };
      } else if (!method.isDefault()) {
        return body.call(proxy, arguments);
      } else if (Modifier.isPublic(owner.getModifiers())) {
        return InvocationHandler.invokeDefault(proxy, method, arguments);
      }
      return MethodHandles.privateLookupIn(owner, caller)
          .unreflectSpecial(method, owner)
          .asFixedArity()
          .bindTo(proxy)
          .invokeWithArguments(arguments);
    }
  }
}
