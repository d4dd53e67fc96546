package dev.fluxion.processor.frontend;

import dev.fluxion.processor.stored.Entry;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * What a source file's meaning takes from other classes. A class file has these built in, while
 * its source would follow a class that has changed since.
 */
final class Facts {
  /** A class, its constant field, and a digest of the value. */
  static final String CONSTANT = "constant";

  /** A method of another file that overload resolution chose. */
  private static final String CALLS = "calls";

  /** A class, and a stored class below it. */
  static final String SUBTYPE = "subtype";

  private Facts() {}

  static Optional<String> constant(VariableElement field) {
    return Optional.ofNullable(field.getConstantValue())
        .map(value -> value.getClass().getSimpleName() + value)
        .map(text -> Entry.digest(text.getBytes(StandardCharsets.UTF_8)))
        .map(digest -> String.join(
            " ", CONSTANT, Syntax.owner(field).getQualifiedName(), Syntax.name(field), digest));
  }

  /** Nothing for the JDK's methods, whose newer overloads mean the same as the older ones. */
  static Optional<String> call(ExecutableElement method, Types types) {
    TypeElement owner = Syntax.owner(method);
    String className = owner.getQualifiedName().toString();
    if (isJdk(className) || isLocal(owner)) {
      return Optional.empty();
    }
    String qualifier = Syntax.isStatic(method) ? className + "." : "";
    return Optional.of(CALLS + " " + qualifier + signature(method, types));
  }

  /** Whether a class has no name outside its file. Javac's class of all arrays is one such. */
  private static boolean isLocal(TypeElement type) {
    Element around = type.getEnclosingElement();
    return around instanceof TypeElement outer
        ? isLocal(outer)
        : !(around instanceof PackageElement);
  }

  /** A method as {@code name(erased,types)}. */
  static String signature(ExecutableElement method, Types types) {
    return method.getParameters().stream()
        .map(parameter -> typeName(types.erasure(parameter.asType())))
        .collect(Collectors.joining(",", Syntax.name(method) + "(", ")"));
  }

  /** Unlike javac's own text for a type, this has no annotations and no "...". */
  static String typeName(TypeMirror erased) {
    return switch (erased.getKind()) {
      case ARRAY -> typeName(TypeMapper.component(erased)) + "[]";
      case DECLARED, ERROR ->
        ((TypeElement) ((DeclaredType) erased).asElement()).getQualifiedName().toString();
      default -> erased.getKind().name().toLowerCase(Locale.ROOT);
    };
  }

  /** Whether a class or a module is the JDK's. */
  static boolean isJdk(String name) {
    return name.startsWith("java.") || name.startsWith("jdk.");
  }
}
