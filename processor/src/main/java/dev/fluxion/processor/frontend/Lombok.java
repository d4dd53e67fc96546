package dev.fluxion.processor.frontend;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Finds where source is not what runs, because Lombok rewrites it. The private javac reads source as
 * it is written, so it would miss a check that Lombok inserts or an override that it adds.
 */
final class Lombok {
  private static final String PACKAGE = "lombok.";
  private static final String CONSTRUCTORS = "\\w+Constructor|Data|Value|(Super)?Builder";
  private static final String ACCESSORS =
      "Getter|Setter|Data|Value|With(By)?|EqualsAndHashCode|ToString";
  private static final String OBJECT_METHODS = "equals|canEqual|hashCode|toString";
  private static final String ADVICE =
      "Fluxion does not see what Lombok writes. If that is the cause, write the member out, or pass its result in as an argument.";

  private final Javac javac;
  private final boolean isPresent;

  Lombok(Javac javac) {
    this.javac = javac;
    isPresent = javac.hostView.hasClass(PACKAGE + "Getter");
  }

  /** What Lombok does to a tree of the user's, or to the calls of the method that it declares. */
  Optional<Problem> changeIn(SourceFile file, Tree tree) {
    if (!isPresent || javac.storedBodies.isStored(file.unit())) {
      return Optional.empty();
    }
    List<Problem> found = new ArrayList<>();
    Syntax.forEach(tree, part -> {
      if (part instanceof AnnotationTree annotation
          && String.valueOf(javac.typeOf(annotation.getAnnotationType())).startsWith(PACKAGE)) {
        found.add(Message.LOMBOK.at(file.origin(part), "code that has " + annotation));
      } else if (part instanceof NewClassTree call) {
        overloadOf(call, call.getArguments(), file).ifPresent(found::add);
      } else if (part instanceof MethodInvocationTree call) {
        overloadOf(call.getMethodSelect(), call.getArguments(), file).ifPresent(found::add);
      }
    });
    if (tree instanceof MethodTree && javac.elementOf(tree) instanceof ExecutableElement method) {
      changeOf(method).ifPresent(what -> found.add(Message.LOMBOK.at(file.origin(tree), what)));
    }
    return found.stream().findFirst();
  }

  /** Where a call converts its arguments, a member that Lombok adds may fit them better. */
  private Optional<Problem> overloadOf(
      Tree callee, List<? extends Tree> arguments, SourceFile file) {
    if (!(javac.findElement(callee).orElse(null) instanceof ExecutableElement method)
        || !javac.isInSight(Syntax.owner(method))
        || fitsExactly(arguments, method.getParameters())) {
      return Optional.empty();
    }
    return changeOf(method).map(what -> Message.LOMBOK.at(file.origin(callee), what));
  }

  private boolean fitsExactly(
      List<? extends Tree> arguments, List<? extends VariableElement> parameters) {
    return arguments.size() == parameters.size()
        && IntStream.range(0, arguments.size()).allMatch(i -> {
          TypeMirror given = javac.typeOf(arguments.get(i));
          return given != null
              && javac.types.isSameType(given, parameters.get(i).asType());
        });
  }

  private Optional<String> changeOf(ExecutableElement method) {
    TypeElement owner = Syntax.owner(method);
    if (has(owner, "UtilityClass")
        || (method.getKind() == ElementKind.CONSTRUCTOR && has(owner, CONSTRUCTORS))) {
      return Optional.of("the members of " + Syntax.name(owner));
    }
    return javac.subtypesOf(owner).stream()
        .filter(subtype -> !method.getModifiers().contains(Modifier.PRIVATE)
            && mayOverride(subtype, Syntax.name(method)))
        .findFirst()
        .map(subtype -> Syntax.describe(method) + " in " + Syntax.name(subtype));
  }

  /** Accessors may be fluent and drop a field's prefix, so any name that ends like a field's counts. */
  private static boolean mayOverride(TypeElement type, String method) {
    if (method.matches(OBJECT_METHODS)) {
      return has(type, ACCESSORS);
    }
    String property =
        method.replaceFirst("^(get|is|set|with)(?=\\P{Ll})", "").toLowerCase(Locale.ROOT);
    return type.getEnclosedElements().stream().anyMatch(member -> has(member, "Delegate"))
        || ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
            .filter(field -> has(type, ACCESSORS) || has(field, ACCESSORS))
            .anyMatch(field -> Syntax.name(field).toLowerCase(Locale.ROOT).endsWith(property));
  }

  /** Generated code would name a field that Lombok makes private. */
  void requireAccessAsWritten(VariableElement field) {
    TypeElement owner = Syntax.owner(field);
    if (isPresent
        && has(owner, "Value|FieldDefaults")
        && !Syntax.isStatic(field)
        && Collections.disjoint(
            field.getModifiers(), Set.of(Modifier.PRIVATE, Modifier.PROTECTED, Modifier.PUBLIC))
        && javac.trees.getPath(field) != null) {
      throw new Refusal(
          Message.LOMBOK.at(javac.originOf(field), "the access to " + Syntax.name(field)));
    }
  }

  /** Says of code that seems not to compile, or cannot be seen, that Lombok may be why. */
  Problem explain(Problem problem) {
    return isPresent && Set.of(Message.UNRESOLVED, Message.OPAQUE_CODE).contains(problem.message())
        ? problem.withAdvice(ADVICE)
        : problem;
  }

  private static boolean has(Element element, String simpleNames) {
    return element.getAnnotationMirrors().stream()
        .map(annotation -> annotation.getAnnotationType().toString())
        .anyMatch(name -> name.matches("lombok\\.(experimental\\.)?(" + simpleNames + ")"));
  }
}
