package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Conduct.Trait.ALLOCATES;
import static dev.fluxion.processor.graph.Conduct.Trait.CLOBBERS;
import static dev.fluxion.processor.graph.Conduct.Trait.DRAWS;
import static dev.fluxion.processor.graph.Conduct.Trait.EXPOSES_BITS;
import static dev.fluxion.processor.graph.Conduct.Trait.LEAKS;
import static dev.fluxion.processor.graph.Conduct.Trait.LEAKS_ANYWHERE;
import static dev.fluxion.processor.graph.Conduct.Trait.LEAKS_TEXT;
import static dev.fluxion.processor.graph.Conduct.Trait.OBSERVES;
import static dev.fluxion.processor.graph.Conduct.Trait.OBSERVES_ALL;
import static dev.fluxion.processor.graph.Conduct.Trait.READS_BITS;
import static dev.fluxion.processor.graph.Conduct.Trait.VIEWS_ARRAYS;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.ObjectType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * What is known about code that is not traced. Parts of the JDK are known to do little; anything
 * else may do anything.
 */
final class Conducts {
  /** A JDK method on a mutable object, such as a collection, which may be the user's own. */
  static final Conduct ON_OBJECTS = Conduct.of(OBSERVES, LEAKS, CLOBBERS);

  private static final Set<String> NUMERIC_CLASSES = Set.of(
      "Math",
      "StrictMath",
      "Double",
      "Float",
      "Long",
      "Integer",
      "Short",
      "Byte",
      "Character",
      "Boolean");
  private static final Set<String> TOTAL_INTEGER_FUNCTIONS = Set.of(
      "abs",
      "max",
      "min",
      "round",
      "signum",
      "compare",
      "isNaN",
      "isFinite",
      "isInfinite",
      "bitCount");
  private static final Set<String> ARRAY_READERS = Set.of(
      "toString",
      "deepToString",
      "equals",
      "deepEquals",
      "hashCode",
      "deepHashCode",
      "hash",
      "binarySearch",
      "compare",
      "mismatch",
      "isNull",
      "nonNull",
      "valueOf",
      "format",
      "formatted",
      "join");
  private static final List<String> TEXT_SINKS = List.of(
      "java.lang.Appendable",
      "java.util.Formatter",
      "java.util.logging.Logger",
      "java.lang.System.Logger");
  private static final List<String> IMMUTABLE = List.of(
      "java.lang.String",
      "java.math.BigDecimal",
      "java.math.BigInteger",
      "java.lang.Class",
      "java.lang.Enum",
      "java.util.Locale",
      "java.time.temporal.Temporal",
      "java.time.temporal.TemporalAmount",
      "java.util.OptionalDouble",
      "java.util.OptionalInt",
      "java.util.OptionalLong",
      "java.util.DoubleSummaryStatistics");
  private static final String STREAM = "java.util.stream.BaseStream";

  private final Javac javac;
  private final Map<VariableElement, Boolean> tables = new HashMap<>();

  Conducts(Javac javac) {
    this.javac = javac;
  }

  /** The graph's operation for a method that is a plain function of numbers, if this is one. */
  Optional<Library> libraryFunction(ExecutableElement method) {
    TypeElement owner = Syntax.owner(method);
    String packageName = javac.elements.getPackageOf(owner).getQualifiedName().toString();
    String name = Syntax.name(method);
    boolean numeric = packageName.equals("java.lang")
        ? NUMERIC_CLASSES.contains(Syntax.name(owner))
        : owner.getQualifiedName().contentEquals("dev.fluxion.runtime.Gradients");
    TypeKind result = method.getReturnType().getKind();
    boolean floating = result == TypeKind.DOUBLE || result == TypeKind.FLOAT;
    if (!numeric
        || !Syntax.isStatic(method)
        || !result.isPrimitive()
        || !method.getParameters().stream().allMatch(p -> p.asType().getKind().isPrimitive())
        || exposesBits(method)
        || (floating && MathFunction.named(name).isEmpty())) {
      return Optional.empty();
    }
    boolean mayThrow = floating ? name.equals("clamp") : !TOTAL_INTEGER_FUNCTIONS.contains(name);
    return Optional.of(new Library(ObjectType.of(packageName, Syntax.name(owner)), name, mayThrow));
  }

  private static boolean exposesBits(ExecutableElement method) {
    return Syntax.name(method).matches("(double|float)To(Raw)?(Long|Int)Bits|floatToFloat16");
  }

  Conduct ofRead(VariableElement field) {
    if (!field.getModifiers().contains(Modifier.FINAL)) {
      return onField(Conduct.Trait.READS_FIELD, field);
    }
    if (!Syntax.isStatic(field)) {
      return Conduct.PURE;
    }
    Conduct fixed = Conduct.of(Conduct.Trait.REPEATABLE);
    return tables.computeIfAbsent(field, this::isTable) ? fixed.with(ALLOCATES) : fixed;
  }

  static Conduct ofWrite(VariableElement field) {
    return onField(Conduct.Trait.WRITES_FIELD, field).with(Conduct.Trait.KEEPS_ARRAYS);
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
        && !Usage.exposed(javac, javac.typed(path)).contains(field);
  }

  /** The conduct of a method call or of {@code new}. */
  Conduct ofCall(Tree call) {
    List<Tree> operands = new ArrayList<>();
    ExecutableElement method;
    if (call instanceof MethodInvocationTree invocation) {
      method = (ExecutableElement) javac.elementOf(invocation.getMethodSelect());
      if (!Syntax.isStatic(method)
          && invocation.getMethodSelect() instanceof MemberSelectTree select) {
        operands.add(select.getExpression());
      }
      operands.addAll(invocation.getArguments());
    } else {
      method = (ExecutableElement) javac.elementOf(call);
      operands.addAll(((NewClassTree) call).getArguments());
    }
    return isInJdk(method) ? ofJdkMethod(method, operands) : ofOtherMethod(method);
  }

  private boolean isInJdk(Element element) {
    ModuleElement module = javac.elements.getModuleOf(element);
    return module != null && module.getQualifiedName().toString().matches("(java|jdk)\\..*");
  }

  private Conduct ofOtherMethod(ExecutableElement method) {
    if (libraryFunction(method).isPresent()) {
      return Conduct.PURE;
    }
    TypeElement owner = Syntax.owner(method);
    boolean implicitAccessor = owner.getKind() == ElementKind.RECORD
        && javac.trees.getTree(owner) != null
        && javac.trees.getTree(method) == null
        && method.getKind() == ElementKind.METHOD
        && owner.getRecordComponents().stream().anyMatch(c -> method.equals(c.getAccessor()));
    return implicitAccessor ? Conduct.PURE : Conduct.UNKNOWN;
  }

  private Conduct ofJdkMethod(ExecutableElement method, List<Tree> operands) {
    TypeMirror owner = Syntax.owner(method).asType();
    String name = Syntax.name(method);
    String packageName = javac.elements.getPackageOf(method).getQualifiedName().toString();
    boolean takesArray =
        operands.stream().anyMatch(t -> javac.typeOf(t).getKind() == TypeKind.ARRAY);
    boolean stream = javac.isSubtype(owner, STREAM);
    if (packageName.matches("java\\.lang\\.(reflect|invoke)")
        || operands.stream().anyMatch(this::mayRunAnything)) {
      return Conduct.UNKNOWN;
    }
    if (exposesBits(method)) {
      return Conduct.of(EXPOSES_BITS);
    }
    if (name.matches("(long|int)BitsTo.*")) {
      // The bits may have come out of an object, such as a buffer.
      return Conduct.of(OBSERVES, READS_BITS);
    }
    if (TEXT_SINKS.stream().anyMatch(sink -> javac.isSubtype(owner, sink))
        && !javac.isSubtype(owner, "java.nio.Buffer")
        && !name.equals("getChars")) {
      return name.equals("toString") ? Conduct.of(OBSERVES) : Conduct.of(LEAKS_TEXT);
    }
    if (takesArray) {
      if (javac.isSubtype(method.getReturnType(), STREAM) && Syntax.isStatic(method)) {
        return Conduct.of(VIEWS_ARRAYS);
      }
      return ARRAY_READERS.contains(name) ? Conduct.of(OBSERVES) : Conduct.UNKNOWN;
    }
    if (javac.isSubtype(owner, "java.util.random.RandomGenerator") && name.startsWith("next")) {
      return Conduct.of(DRAWS);
    }
    Conduct conduct;
    if (operands.stream().allMatch(this::isInert)) {
      conduct = stream ? Conduct.of(CLOBBERS) : Conduct.PURE;
    } else {
      conduct = ARRAY_READERS.contains(name) ? Conduct.of(OBSERVES) : ON_OBJECTS;
    }
    boolean fresh = (stream && name.equals("toArray") && operands.size() == 1)
        || javac.isSubtype(owner, "java.lang.String");
    return fresh ? conduct.with(ALLOCATES) : conduct;
  }

  /** Whether an operand is a function whose code is not in sight or not harmless. */
  private boolean mayRunAnything(Tree operand) {
    if (isClosure(operand)) {
      return !ofExcerpt(operand).isEmpty();
    }
    return javac.types.asElement(javac.typeOf(operand)) instanceof TypeElement type
        && javac.elements.isFunctionalInterface(type)
        && !type.getQualifiedName().contentEquals("java.lang.Iterable")
        && !javac.isSubtype(type.asType(), "java.util.random.RandomGenerator");
  }

  /** Whether nothing can be left in an operand, or found in it that was not there at the start. */
  private boolean isInert(Tree operand) {
    TypeMirror type = javac.typeOf(operand);
    return isClosure(operand)
        || type.getKind().isPrimitive()
        || type.getKind() == TypeKind.NULL
        || javac.isSubtype(type, STREAM)
        || (javac.types.asElement(type) instanceof TypeElement element
            && element.getQualifiedName().toString().startsWith("java.lang.")
            && NUMERIC_CLASSES.contains(Syntax.name(element)))
        || IMMUTABLE.stream().anyMatch(name -> javac.isSubtype(type, name));
  }

  private static boolean isClosure(Tree tree) {
    return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
  }

  /** What a piece of source may do besides using the local variables around it. */
  Set<Conduct.Trait> ofExcerpt(Tree root) {
    Set<Conduct.Trait> traits = EnumSet.noneOf(Conduct.Trait.class);
    Syntax.forEach(root, tree -> traits.addAll(ofOwnStep(tree).traits()));
    traits.retainAll(
        EnumSet.of(OBSERVES, OBSERVES_ALL, LEAKS, LEAKS_TEXT, LEAKS_ANYWHERE, CLOBBERS));
    return traits;
  }

  private Conduct ofOwnStep(Tree tree) {
    if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
      return ofCall(tree);
    }
    if (tree instanceof MemberReferenceTree) {
      ExecutableElement method = (ExecutableElement) javac.elementOf(tree);
      boolean onNumbers =
          isInJdk(method) && NUMERIC_CLASSES.contains(Syntax.name(Syntax.owner(method)));
      return onNumbers ? Conduct.PURE : Conduct.UNKNOWN;
    }
    if (tree instanceof EnhancedForLoopTree loop
        && javac.typeOf(loop.getExpression()).getKind() != TypeKind.ARRAY) {
      return ON_OBJECTS;
    }
    if (tree instanceof TryTree attempt && !attempt.getResources().isEmpty()) {
      return Conduct.UNKNOWN;
    }
    if (Syntax.assignedBy(tree).filter(target -> !isLocalName(target)).isPresent()) {
      // A counter cannot hold a derivative.
      return javac.typeOf(tree).getKind() == TypeKind.INT ? Conduct.of(CLOBBERS) : Conduct.UNKNOWN;
    }
    return readsState(tree) ? Conduct.of(OBSERVES, OBSERVES_ALL) : Conduct.PURE;
  }

  private boolean isLocalName(Tree tree) {
    return tree instanceof IdentifierTree
        && javac.findElement(tree).filter(Syntax::isLocal).isPresent();
  }

  private boolean readsState(Tree tree) {
    return (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
        && javac.findElement(tree).orElse(null) instanceof VariableElement field
        && field.getKind() == ElementKind.FIELD
        && field.getConstantValue() == null
        && field.asType().getKind() != TypeKind.INT;
  }
}
