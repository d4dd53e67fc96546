package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Conduct.Trait.ALLOCATES;
import static dev.fluxion.processor.graph.Conduct.Trait.CLOBBERS;
import static dev.fluxion.processor.graph.Conduct.Trait.DRAWS;
import static dev.fluxion.processor.graph.Conduct.Trait.KEEPS_ARRAYS;
import static dev.fluxion.processor.graph.Conduct.Trait.LEAKS;
import static dev.fluxion.processor.graph.Conduct.Trait.OBSERVES;
import static dev.fluxion.processor.graph.Conduct.Trait.OBSERVES_ALL;
import static dev.fluxion.processor.graph.Conduct.Trait.READS_FIELD;
import static dev.fluxion.processor.graph.Conduct.Trait.READS_TEXT;
import static dev.fluxion.processor.graph.Conduct.Trait.REPEATABLE;
import static dev.fluxion.processor.graph.Conduct.Trait.VIEWS_ARRAYS;
import static dev.fluxion.processor.graph.Conduct.Trait.WRITES_FIELD;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * What is known about code that is not traced. Source that is in sight does what its steps do, and
 * parts of the JDK are known to do little. Anything else may do anything.
 */
final class Conducts {
  /** A JDK method on a mutable object, such as a collection, which may be the user's own. */
  static final Conduct ON_OBJECTS = Conduct.of(OBSERVES, LEAKS, CLOBBERS);

  /** The traits that say something of one step's operands, and not of the code around it. */
  private static final Set<Conduct.Trait> OF_ONE_STEP =
      Set.of(REPEATABLE, KEEPS_ARRAYS, ALLOCATES, DRAWS);

  final JdkConducts jdk;
  final ArrayExposure exposure;

  private final Javac javac;
  private final Callbacks callbacks;
  private final Map<VariableElement, Boolean> tables = new HashMap<>();
  private final Map<Tree, Conduct> bodies = new HashMap<>();

  Conducts(Javac javac) {
    this.javac = javac;
    jdk = new JdkConducts(javac);
    exposure = new ArrayExposure(javac, jdk);
    callbacks = new Callbacks(javac, jdk);
  }

  Conduct ofRead(VariableElement field) {
    if (!field.getModifiers().contains(Modifier.FINAL)) {
      Conduct read = onField(READS_FIELD, field);
      return callbacks.mayWrite(field) ? read.with(OBSERVES) : read;
    }
    if (!Syntax.isStatic(field)) {
      return Conduct.PURE;
    }
    Conduct fixed = Conduct.of(REPEATABLE);
    return tables.computeIfAbsent(field, this::isTable) ? fixed.with(ALLOCATES) : fixed;
  }

  Conduct ofWrite(VariableElement field) {
    Conduct write = onField(WRITES_FIELD, field).with(KEEPS_ARRAYS);
    return callbacks.mayRead(field) ? write.with(LEAKS) : write;
  }

  private static Conduct onField(Conduct.Trait access, VariableElement field) {
    return Conduct.onField(access, Syntax.owner(field) + "." + Syntax.name(field));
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

  /** The conduct of a method call or of {@code new}. */
  Conduct ofCall(Tree call) {
    ExecutableElement method = javac.calleeOf(call);
    List<Tree> operands = javac.operandsOf(call);
    if (!jdk.declares(method)) {
      return ofOtherMethod(method);
    }
    Conduct conduct = jdk.ofCall(method, operands);
    if (conduct.has(VIEWS_ARRAYS) && conduct.has(KEEPS_ARRAYS) && onlyReadsRows(call)) {
      return Conduct.of(VIEWS_ARRAYS);
    }
    for (Tree closure : Lists.filter(operands, Syntax::isClosure)) {
      Set<Conduct.Trait> traits = ofExcerpt(closure);
      traits.remove(VIEWS_ARRAYS);
      conduct = conduct.with(traits);
    }
    return conduct;
  }

  /** Whether a stream of rows is reduced to numbers on the spot, by steps that keep nothing. */
  private boolean onlyReadsRows(Tree source) {
    if (!javac.typeOf(source).toString().matches(".*<(double|float)(\\[])+>")) {
      return false;
    }
    Tree stream = source;
    while (javac.isSubtype(javac.typeOf(stream), "java.util.stream.Stream")) {
      MethodInvocationTree step = javac.callOn(stream).orElse(null);
      if (step == null || !step.getArguments().stream().allMatch(this::keepsNothing)) {
        return false;
      }
      stream = step;
    }
    TypeMirror result = javac.typeOf(stream);
    return result.getKind() != TypeKind.DECLARED
        ? result.getKind().isPrimitive() || result.getKind() == TypeKind.VOID
        : javac.isSubtype(result, "java.util.stream.BaseStream");
  }

  private boolean keepsNothing(Tree argument) {
    return Syntax.isClosure(argument)
        ? !ofExcerpt(argument).contains(LEAKS)
        : javac.typeOf(argument).getKind().isPrimitive();
  }

  /** The conduct of a method that is not the JDK's. */
  Conduct ofOtherMethod(ExecutableElement method) {
    if (jdk.libraryFunction(method).isPresent() || isImplicitAccessor(method)) {
      return Conduct.PURE;
    }
    if (method.getKind() == ElementKind.CONSTRUCTOR
        && Syntax.owner(method).getKind() == ElementKind.RECORD
        && javac.elements.getOrigin(method) == Elements.Origin.MANDATED) {
      return Conduct.of(KEEPS_ARRAYS);
    }
    return javac.onlyBodyOf(method).map(this::ofBody).orElse(Conduct.UNKNOWN);
  }

  private boolean isImplicitAccessor(ExecutableElement method) {
    TypeElement owner = Syntax.owner(method);
    return owner.getKind() == ElementKind.RECORD
        && javac.trees.getTree(owner) != null
        && javac.trees.getTree(method) == null
        && owner.getRecordComponents().stream().anyMatch(c -> method.equals(c.getAccessor()));
  }

  private Conduct ofBody(Tree body) {
    // A recursive call finds the worst case.
    if (bodies.putIfAbsent(body, Conduct.UNKNOWN) == null) {
      Conduct conduct = Conduct.of(KEEPS_ARRAYS).with(ofExcerpt(body));
      // Whatever it changes may be a counter, which the iterations of a parallel loop would share.
      bodies.put(body, conduct.has(CLOBBERS) ? conduct.with(LEAKS) : conduct);
    }
    return Maps.get(bodies, body);
  }

  /** The conduct of a call, with the arrays that a method in sight only reads spared. */
  Conduct ofDirectCall(Tree call) {
    Conduct conduct = ofCall(call);
    return new Conduct(conduct.traits(), conduct.field(), exposure.onlyReadBySource(call));
  }

  /** What a piece of source may do besides using the local variables around it. */
  Set<Conduct.Trait> ofExcerpt(Tree root) {
    Set<Conduct.Trait> traits = EnumSet.noneOf(Conduct.Trait.class);
    Syntax.forEach(root, tree -> {
      Conduct step = ofOwnStep(tree);
      traits.addAll(step.traits());
      if (findsArray(tree, step)) {
        traits.add(OBSERVES_ALL);
      }
      if (step.has(OBSERVES) && isText(javac.typeOf(tree))) {
        traits.add(READS_TEXT);
      }
    });
    traits.removeAll(OF_ONE_STEP);
    return traits;
  }

  private boolean isText(@Nullable TypeMirror type) {
    return type != null
        && (type.getKind() == TypeKind.ARRAY
            ? isText(TypeMapper.component(type))
            : type.toString().matches("char|byte|java\\.lang\\.String"));
  }

  /** Whether a step gives an array that other code may have written. */
  private boolean findsArray(Tree tree, Conduct step) {
    boolean fetches = tree instanceof MethodInvocationTree
        || tree instanceof TypeCastTree
        || tree instanceof BindingPatternTree
        || javac.fieldNamedBy(tree).isPresent();
    return fetches && !step.has(ALLOCATES) && javac.typeOf(tree).getKind() == TypeKind.ARRAY;
  }

  private Conduct ofOwnStep(Tree tree) {
    if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
      return ofCall(tree);
    }
    if (tree instanceof MemberReferenceTree reference) {
      return ofReference(reference);
    }
    if (tree instanceof LambdaExpressionTree || tree instanceof ClassTree) {
      return Conduct.of(VIEWS_ARRAYS);
    }
    if (tree instanceof EnhancedForLoopTree loop
        && javac.typeOf(loop.getExpression()).getKind() != TypeKind.ARRAY) {
      return ON_OBJECTS;
    }
    if (tree instanceof TryTree attempt && !attempt.getResources().isEmpty()) {
      return Conduct.UNKNOWN;
    }
    if (tree.getKind().name().equals("DECONSTRUCTION_PATTERN")) {
      return Conduct.of(OBSERVES, OBSERVES_ALL);
    }
    if (Syntax.assignedBy(tree).filter(target -> !isLocalName(target)).isPresent()) {
      // A counter or a flag cannot hold a derivative.
      boolean discrete = Set.of(TypeKind.INT, TypeKind.LONG, TypeKind.BOOLEAN)
          .contains(javac.typeOf(tree).getKind());
      return discrete ? Conduct.of(CLOBBERS) : Conduct.UNKNOWN;
    }
    if (tree.getKind() == Tree.Kind.PLUS || tree.getKind() == Tree.Kind.PLUS_ASSIGNMENT) {
      boolean showsObject =
          Syntax.children(tree).stream().anyMatch(part -> !jdk.isValue(javac.typeOf(part)));
      return showsObject ? Conduct.of(OBSERVES) : Conduct.PURE;
    }
    return javac.fieldNamedBy(tree).map(this::ofReadInExcerpt).orElse(Conduct.PURE);
  }

  private Conduct ofReference(MemberReferenceTree reference) {
    ExecutableElement method = (ExecutableElement) javac.elementOf(reference);
    Tree qualifier = reference.getQualifierExpression();
    if (qualifier instanceof ArrayTypeTree) {
      return Conduct.PURE;
    }
    return jdk.declares(method) ? jdk.ofReference(method, qualifier) : ofOtherMethod(method);
  }

  private Conduct ofReadInExcerpt(VariableElement field) {
    Conduct read = ofRead(field);
    if (!read.has(READS_FIELD)) {
      return read;
    }
    if (field.asType().getKind() == TypeKind.INT || field.asType().getKind() == TypeKind.BOOLEAN) {
      return Conduct.PURE;
    }
    return read.has(OBSERVES) ? Conduct.of(OBSERVES, OBSERVES_ALL) : Conduct.of(OBSERVES_ALL);
  }

  private boolean isLocalName(Tree tree) {
    return tree instanceof IdentifierTree
        && javac.findElement(tree).filter(Syntax::isLocal).isPresent();
  }
}
