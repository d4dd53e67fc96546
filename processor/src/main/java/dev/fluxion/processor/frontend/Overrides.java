package dev.fluxion.processor.frontend;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.util.ElementFilter;

/** Java's rules for which of several methods a virtual call runs. */
final class Overrides {
  private Overrides() {}

  /** The method that an object of some types runs for a call of one that they inherit. It may be abstract. */
  static ExecutableElement mostSpecific(
      Javac javac, List<TypeElement> types, ExecutableElement method) {
    ExecutableElement best = method;
    for (TypeElement type : types) {
      for (TypeElement supertype : javac.supertypesOf(type)) {
        for (ExecutableElement other : ElementFilter.methodsIn(supertype.getEnclosedElements())) {
          if (other.getSimpleName().equals(method.getSimpleName())
              && isSameCall(javac, other, method, type)
              && wins(javac, other, best)) {
            best = other;
          }
        }
      }
    }
    return best;
  }

  private static boolean isSameCall(
      Javac javac, ExecutableElement other, ExecutableElement method, TypeElement type) {
    if (Syntax.isStatic(other)
        || other.getModifiers().contains(Modifier.PRIVATE)
        || !javac.supertypesOf(type).contains(Syntax.owner(method))) {
      return false;
    }
    boolean visible = method.getModifiers().contains(Modifier.PUBLIC)
        || method.getModifiers().contains(Modifier.PROTECTED)
        || javac.elements.getPackageOf(other).equals(javac.elements.getPackageOf(method));
    DeclaredType site = (DeclaredType) type.asType();
    return visible
        && javac.types.isSubsignature(
            (ExecutableType) javac.types.asMemberOf(site, other),
            (ExecutableType) javac.types.asMemberOf(site, method));
  }

  /** A class's method beats an interface's, and otherwise the lower one wins. */
  private static boolean wins(Javac javac, ExecutableElement other, ExecutableElement best) {
    boolean inClass = Syntax.owner(other).getKind().isClass();
    if (inClass != Syntax.owner(best).getKind().isClass()) {
      return inClass && other.getModifiers().contains(Modifier.PUBLIC);
    }
    return javac.supertypesOf(Syntax.owner(other)).contains(Syntax.owner(best))
        || (other.isDefault()
            && !best.isDefault()
            && !javac.supertypesOf(Syntax.owner(best)).contains(Syntax.owner(other)));
  }

  /** Whether a method is {@code equals}, {@code hashCode} or {@code toString}, wherever it is declared. */
  static boolean isObjectMethod(ExecutableElement method) {
    List<? extends VariableElement> parameters = method.getParameters();
    return Syntax.name(method).equals("equals")
        ? parameters.size() == 1 && parameters.get(0).asType().toString().equals("java.lang.Object")
        : Syntax.name(method).matches("hashCode|toString") && parameters.isEmpty();
  }

  /** The one method that a lambda of some interfaces implements. */
  static ExecutableElement functionalMethod(Javac javac, List<TypeElement> interfaces) {
    return interfaces.stream()
        .flatMap(type -> javac.supertypesOf(type).stream())
        .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
        .filter(
            method -> method.getModifiers().contains(Modifier.ABSTRACT) && !isObjectMethod(method))
        .map(method -> mostSpecific(javac, interfaces, method))
        .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
        .findFirst()
        .orElseThrow();
  }
}
