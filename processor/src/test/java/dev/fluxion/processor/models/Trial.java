package dev.fluxion.processor.models;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One call of a model or of the JDK, with a log of all that a program could observe. */
final class Trial {
  private enum Behaviour {
    VARIED,
    DEGENERATE,
    THROWS_LATER,
    MISSING
  }

  private final boolean onModel;
  private final int wanted;
  private final List<String> log = new ArrayList<>();

  private Trial(boolean onModel, int wanted) {
    this.onModel = onModel;
    this.wanted = wanted;
  }

  static int choices(Type parameter) {
    Class<?> type = Samples.erasure(parameter);
    return Samples.has(type) ? Samples.of(type).size() : Behaviour.values().length;
  }

  /** Calls with the chosen sample for each parameter, and takes {@code wanted} elements of a stream. */
  static List<String> run(Modelled method, boolean onModel, List<Integer> choices, int wanted)
      throws ReflectiveOperationException {
    Trial trial = new Trial(onModel, wanted);
    List<Object> arguments = new ArrayList<>();
    for (Type parameter : method.parameters()) {
      arguments.add(trial.argument(parameter, choices.get(arguments.size())));
    }
    try {
      Object result = onModel ? method.callModel(arguments) : method.callReal(arguments);
      trial.log.add("returned");
      trial.use(result, Samples.erasure(method.real().getGenericReturnType()));
    } catch (InvocationTargetException e) {
      trial.logThrown(e.getCause());
    } catch (RuntimeException e) {
      trial.logThrown(e);
    }
    arguments.stream()
        .filter(argument -> !(argument instanceof BaseStream
            || argument instanceof Predicate
            || argument instanceof Iterator))
        .forEach(argument -> trial.log.add("left " + show(argument)));
    return trial.log;
  }

  private Object argument(Type parameter, int choice) {
    Class<?> type = Samples.erasure(parameter);
    if (!Samples.has(type)) {
      return function(parameter, Behaviour.values()[choice]);
    }
    Object sample = Samples.of(type).get(choice);
    return sample instanceof BaseStream<?, ?> stream ? watched(stream) : sample;
  }

  /** The filter logs each pull, and hides the size, by which the JDK may skip a whole pipeline. */
  private Object watched(BaseStream<?, ?> stream) {
    if (stream instanceof DoubleStream doubles) {
      DoubleStream source = doubles.filter(this::pulled);
      return onModel ? (Predicate<DoublePredicate>) source::allMatch : source;
    }
    if (stream instanceof IntStream ints) {
      IntStream source = ints.filter(this::pulled);
      return onModel ? (Predicate<IntPredicate>) source::allMatch : source;
    }
    if (stream instanceof LongStream longs) {
      LongStream source = longs.filter(this::pulled);
      return onModel ? (Predicate<LongPredicate>) source::allMatch : source;
    }
    Stream<?> source = ((Stream<?>) stream).filter(this::pulled);
    return onModel ? (Predicate<Predicate<Object>>) source::allMatch : source;
  }

  private boolean pulled(Object element) {
    return log.add("pulled " + element);
  }

  private Object function(Type type, Behaviour behaviour) {
    if (behaviour == Behaviour.MISSING) {
      return null;
    }
    String name = "function" + log.size();
    log.add(name + " is " + behaviour);
    int[] calls = {0};
    return implement(Samples.erasure(type), (method, arguments) -> {
      log.add(name + show(arguments));
      if (++calls[0] == 2 && behaviour == Behaviour.THROWS_LATER) {
        throw new ArithmeticException(name);
      }
      return result(
          resultType(type, method), arguments, behaviour == Behaviour.DEGENERATE ? 0 : log.size());
    });
  }

  private static Class<?> resultType(Type function, Method method) {
    if (method.getReturnType() == Object.class && function instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return Samples.erasure(arguments[arguments.length - 1]);
    }
    return method.getReturnType();
  }

  /** With a seed of 0: null, false, or a comparator's tie. */
  private Object result(Class<?> type, Object[] arguments, int seed) {
    if (type == Object[].class) {
      return new Double[(Integer) arguments[0]];
    }
    if (BaseStream.class.isAssignableFrom(type)) {
      return argument(type, seed % 3);
    }
    if (type == Object.class) {
      return seed == 0 ? null : (Object) (seed % 7 * 0.5);
    }
    return switch (type.getName()) {
      case "void" -> null;
      case "boolean" -> seed % 5 != 0;
      case "double" -> seed % 7 * 0.5;
      case "int" -> seed == 0 ? 0 : seed % 3 - 1;
      case "long" -> seed % 7L;
      default -> seed == 0 ? null : argument(type, 0);
    };
  }

  private static Object implement(Class<?> type, BiFunction<Method, Object[], Object> body) {
    InvocationHandler handler = (proxy, method, arguments) -> {
      if (method.getName().equals("toString")) {
        return type.getSimpleName();
      }
      return method.isDefault()
          ? InvocationHandler.invokeDefault(proxy, method, arguments)
          : body.apply(method, arguments);
    };
    return Proxy.newProxyInstance(Trial.class.getClassLoader(), new Class<?>[] {type}, handler);
  }

  private void use(Object result, Class<?> type) throws ReflectiveOperationException {
    if (BaseStream.class.isAssignableFrom(type)) {
      log.add("exhausted " + drain(result, type == BaseStream.class ? Stream.class : type));
    } else if (type.isAnnotationPresent(FunctionalInterface.class)) {
      Method call = find(type, method -> Modifier.isAbstract(method.getModifiers()));
      Class<?>[] parameters = call.getParameterTypes();
      Object[] arguments = new Object[parameters.length];
      Arrays.setAll(arguments, i -> argument(parameters[i], i));
      log.add("gives " + show(call.invoke(result, arguments)));
    } else {
      log.add(show(result));
      if (result instanceof Collection<?> collection) {
        collection.add(null);
      }
    }
  }

  /** A source behaves as its stream's {@code allMatch} does. */
  private Object drain(Object stream, Class<?> type) throws ReflectiveOperationException {
    Method allMatch = find(type, method -> method.getName().equals("allMatch"));
    int[] taken = {0};
    Object sink = implement(allMatch.getParameterTypes()[0], (method, element) -> {
      log.add("element " + show(element));
      return ++taken[0] < wanted;
    });
    return (onModel ? Predicate.class.getMethod("test", Object.class) : allMatch)
        .invoke(stream, sink);
  }

  private static Method find(Class<?> type, Predicate<Method> wanted) {
    return Stream.of(type.getMethods()).filter(wanted).findFirst().orElseThrow();
  }

  /** The JVM's own messages name variables, so they may differ. */
  private void logThrown(Throwable thrown) {
    log.add("threw " + (thrown instanceof NullPointerException ? "for null" : thrown));
  }

  private static String show(Object value) {
    String type =
        value != null && value.getClass().isArray() ? value.getClass().getSimpleName() : "";
    return type + Arrays.deepToString(new Object[] {value});
  }
}
