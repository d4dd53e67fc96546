package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Conduct.Trait.ALLOCATES;
import static dev.fluxion.processor.graph.Conduct.Trait.FINDS;
import static dev.fluxion.processor.graph.Conduct.Trait.GLOBAL;
import static dev.fluxion.processor.graph.Conduct.Trait.INSPECTS;
import static dev.fluxion.processor.graph.Conduct.Trait.REPEATABLE;
import static dev.fluxion.processor.graph.Conduct.Trait.SEES_FIELDS;

import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.graph.Conduct;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** What is known about code that has no source. Much of the JDK does little, but a library may do anything. */
final class Conducts {
  /** Code that may do all that a library may, and also get at the fields of the user's objects. */
  static final Conduct ANYTHING = Conduct.UNKNOWN.with(SEES_FIELDS);

  final JdkConducts jdk;
  private final Javac javac;
  private final ArrayExposure exposure;
  private final Map<VariableElement, Boolean> tables = new HashMap<>();

  Conducts(Javac javac) {
    this.javac = javac;
    jdk = new JdkConducts(javac);
    exposure = new ArrayExposure(javac, jdk);
  }

  /** The conduct of reading a constant, or a field of a compiled class. */
  Conduct ofRead(VariableElement field) {
    if (Syntax.isStaticFinal(field)) {
      boolean made = javac.trees.getTree(field) instanceof VariableTree tree
          && tree.getInitializer() instanceof NewClassTree;
      return Conduct.of(
              REPEATABLE, tables.computeIfAbsent(field, this::isTable) ? ALLOCATES : FINDS)
          .withIf(made, Conduct.Trait.NEVER_NULL);
    }
    return field.asType().getKind().isPrimitive()
        ? Conduct.PURE.withIf(Syntax.isStatic(field), GLOBAL)
        : Conduct.UNKNOWN;
  }

  /** Whether a constant is a private array of numbers that its file does nothing to but read. */
  private boolean isTable(VariableElement field) {
    TreePath path = javac.trees.getPath(field);
    return path != null
        && field.getModifiers().contains(Modifier.PRIVATE)
        && ((VariableTree) path.getLeaf()).getInitializer() instanceof NewArrayTree
        && field.asType().getKind() == TypeKind.ARRAY
        && TypeMapper.component(field.asType()).getKind().isPrimitive()
        && !exposure.within(javac.typed(path)).contains(field);
  }

  /** The conduct of a call of a method that has no body in sight. */
  Conduct of(CallSite site) {
    ExecutableElement method = site.method();
    if (jdk.declares(method)
        && Syntax.name(method).equals("clone")
        && (site.is(CallSite.Feature.SUPER)
            || site.operandTypes().stream().anyMatch(this::hasFieldsInSight))) {
      return ANYTHING;
    } else if (jdk.declares(method)) {
      return jdk.of(site);
    } else if (method.getKind() == ElementKind.CONSTRUCTOR
        && javac.sourcesJars.leavesOut(javac.binaryName(Syntax.owner(method)))) {
      return Conduct.of(ALLOCATES);
    } else if (!javac.isInSight(Syntax.owner(method))) {
      return Conduct.UNKNOWN.withIf(
          site.operandTypes().stream().anyMatch(this::hasFieldsInSight), SEES_FIELDS);
    } else if (method.getModifiers().contains(Modifier.NATIVE)) {
      return ANYTHING;
    }
    // What javac writes: an enum's values and valueOf, and a record's equals, hashCode and
    // toString.
    return Conduct.of(Syntax.isStatic(method) ? FINDS : INSPECTS);
  }

  private boolean hasFieldsInSight(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY
        ? hasFieldsInSight(TypeMapper.component(type))
        : javac.types.asElement(type) instanceof TypeElement element
            && element.getKind() != ElementKind.ENUM
            && javac.isInSight(element);
  }
}
