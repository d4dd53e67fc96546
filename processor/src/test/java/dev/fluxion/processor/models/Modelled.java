package dev.fluxion.processor.models;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.BaseStream;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A model with the JDK method that it stands for. */
record Modelled(Method model, Method real) {
  private static final List<String> PACKAGES = List.of(
      "java.lang",
      "java.util",
      "java.util.function",
      "java.util.stream",
      "java.util.concurrent.atomic");

  /** Threads call in any order, so these are held to the order of their sequential twins. */
  private static final Map<String, String> SEQUENTIAL =
      Map.of("parallelSetAll", "setAll", "parallelStream", "stream");

  /** The sources that the build has put beside the classes. */
  static List<Path> sources() throws IOException, URISyntaxException {
    Path folder = Path.of(Bounds.class.getResource("Bounds.java").toURI()).getParent();
    try (Stream<Path> files = Files.list(folder)) {
      // The tensor operations there are the runtime's own source, and stand for nothing else.
      return files
          .filter(file -> file.toString().matches(".*(?<!Formulas|Reduce)\\.java"))
          .sorted()
          .toList();
    }
  }

  static Class<?> classOf(Path source) {
    String name = source.getFileName().toString().replace(".java", "");
    return load(Bounds.class.getPackageName() + "." + name).orElseThrow();
  }

  /** The methods of a class that the front end can match. */
  static Stream<Method> methodsOf(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method ->
            type.getName().endsWith("Model") && !Modifier.isPrivate(method.getModifiers()))
        .sorted(Comparator.comparing(Method::toString));
  }

  static Modelled of(Method model) {
    String owner = model.getDeclaringClass().getSimpleName().replaceFirst("Model$", "");
    String name = SEQUENTIAL.getOrDefault(model.getName(), model.getName());
    return PACKAGES.stream()
        .flatMap(in -> load(in + "." + owner).stream())
        .flatMap(type -> Stream.of(type.getMethods()))
        .filter(real -> real.getName().equals(name) && !real.isBridge())
        .map(real -> new Modelled(model, real))
        .filter(Modelled::parametersMatch)
        .findFirst()
        .orElseThrow(() -> new AssertionError("The JDK has nothing like " + model));
  }

  private static Optional<Class<?>> load(String name) {
    try {
      return Optional.of(Class.forName(name));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }

  private boolean parametersMatch() {
    return parameters().stream()
        .map(Samples::erasure)
        .map(type -> BaseStream.class.isAssignableFrom(type) ? Predicate.class : type)
        .toList()
        .equals(List.of(model.getParameterTypes()));
  }

  /** The JDK's parameter types, after that of the receiver or of the stream that is collected. */
  List<Type> parameters() {
    List<Type> types = new ArrayList<>(List.of(real.getGenericParameterTypes()));
    if (isCollector()) {
      types.add(0, Stream.class);
    } else if (hasReceiver()) {
      types.add(0, real.getDeclaringClass());
    }
    return types;
  }

  Object callModel(List<Object> arguments) throws ReflectiveOperationException {
    return model.invoke(null, arguments.toArray());
  }

  Object callReal(List<Object> arguments) throws ReflectiveOperationException {
    if (!hasReceiver() && !isCollector()) {
      return real.invoke(null, arguments.toArray());
    }
    Object[] rest = arguments.subList(1, arguments.size()).toArray();
    if (isCollector()) {
      return Stream.class
          .getMethod("collect", Collector.class)
          .invoke(arguments.get(0), real.invoke(null, rest));
    }
    if (arguments.get(0) == null) {
      throw new InvocationTargetException(new NullPointerException());
    }
    return real.invoke(arguments.get(0), rest);
  }

  private boolean hasReceiver() {
    return !Modifier.isStatic(real.getModifiers());
  }

  private boolean isCollector() {
    return real.getDeclaringClass() == Collectors.class;
  }
}
