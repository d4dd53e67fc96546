package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Conduct.Trait.ALLOCATES;
import static dev.fluxion.processor.graph.Conduct.Trait.CLOBBERS;
import static dev.fluxion.processor.graph.Conduct.Trait.DRAWS;
import static dev.fluxion.processor.graph.Conduct.Trait.EXPOSES_BITS;
import static dev.fluxion.processor.graph.Conduct.Trait.KEEPS_ARRAYS;
import static dev.fluxion.processor.graph.Conduct.Trait.KEEPS_TEXT;
import static dev.fluxion.processor.graph.Conduct.Trait.LEAKS_ANYWHERE;
import static dev.fluxion.processor.graph.Conduct.Trait.LEAKS_TEXT;
import static dev.fluxion.processor.graph.Conduct.Trait.OBSERVES;
import static dev.fluxion.processor.graph.Conduct.Trait.OBSERVES_ALL;
import static dev.fluxion.processor.graph.Conduct.Trait.READS_BITS;
import static dev.fluxion.processor.graph.Conduct.Trait.READS_TEXT;
import static dev.fluxion.processor.graph.Conduct.Trait.VIEWS_ARRAYS;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.ObjectType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** What the JDK's own methods may do, apart from running the functions that they are given. */
final class JdkConducts {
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
      "identityHashCode",
      "getClass",
      "binarySearch",
      "compare",
      "mismatch",
      "isNull",
      "nonNull",
      "valueOf",
      "format",
      "formatted",
      "join");
  private static final List<String> LOGS =
      List.of("java.util.logging.Logger", "java.lang.System.Logger");
  private static final List<String> TEXT_BUFFERS =
      List.of("java.lang.Appendable", "java.util.Formatter");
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
      "java.util.OptionalLong");
  private static final String STREAM = "java.util.stream.BaseStream";

  /** The packages whose objects may be views of arrays of numbers. */
  private static final String VIEWS =
      "java\\.(nio|lang\\.foreign|awt\\.image)|jdk\\.incubator\\..*";

  private final Javac javac;

  JdkConducts(Javac javac) {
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

  boolean declares(Element element) {
    if (element instanceof ExecutableElement && isArrayClone(element)) {
      return true;
    }
    ModuleElement module = javac.elements.getModuleOf(element);
    return module != null && module.getQualifiedName().toString().matches("(java|jdk)\\..*");
  }

  /** The conduct of a call, whose operands start with its receiver if it has one. */
  Conduct ofCall(ExecutableElement method, List<Tree> operands) {
    if (isArrayClone(method)) {
      return isVector(operands.get(0)) ? Conduct.of(ALLOCATES) : Conduct.UNKNOWN;
    }
    Conduct conduct = ofMethod(method, operands);
    boolean readsBuilder = operands.stream()
        .map(javac::typeOf)
        .anyMatch(type -> javac.isSubtype(type, "java.lang.CharSequence") && !isValue(type));
    return readsBuilder && conduct.has(OBSERVES) ? conduct.with(READS_TEXT) : conduct;
  }

  /** Javac declares the members of arrays in a class that is in no package. */
  private static boolean isArrayClone(Element member) {
    return member.getSimpleName().contentEquals("clone")
        && Syntax.owner(member).getQualifiedName().contentEquals("Array")
        && !(Syntax.owner(member).getEnclosingElement() instanceof PackageElement);
  }

  private Conduct ofMethod(ExecutableElement method, List<Tree> operands) {
    String name = Syntax.name(method);
    String packageName = javac.elements.getPackageOf(method).getQualifiedName().toString();
    if (packageName.matches("java\\.lang\\.(reflect|invoke)")
        || operands.stream().anyMatch(this::holdsUnseenCode)) {
      return Conduct.UNKNOWN;
    }
    Optional<Conduct> special = onBits(method).or(() -> onText(method, operands));
    if (special.isPresent()) {
      return special.get();
    }
    if (operands.stream().anyMatch(t -> javac.typeOf(t).getKind() == TypeKind.ARRAY)) {
      return onArrays(method, operands);
    }
    if (belongsTo(method, "java.util.random.RandomGenerator") && name.startsWith("next")) {
      return Conduct.of(DRAWS);
    }
    boolean stream = belongsTo(method, STREAM);
    boolean global = belongsTo(method, "java.lang.System") && name.contains("Propert");
    Conduct conduct;
    // Within a subclass, the receiver need not be written.
    boolean onState = method.getKind() == ElementKind.METHOD
        && !Syntax.isStatic(method)
        && !isValue(Syntax.owner(method).asType())
        && !stream;
    if (!global && !onState && operands.stream().allMatch(this::isInert)) {
      conduct = stream ? Conduct.of(CLOBBERS) : Conduct.PURE;
    } else if (ARRAY_READERS.contains(name)) {
      conduct = Conduct.of(OBSERVES);
    } else if (packageName.matches(VIEWS)) {
      conduct = Conducts.ON_OBJECTS.with(Set.of(LEAKS_ANYWHERE, READS_TEXT));
    } else {
      boolean input = packageName.matches("java\\.(io|text|nio\\..*)")
          || belongsTo(method, "java.util.Scanner");
      conduct = input ? Conducts.ON_OBJECTS.with(READS_TEXT) : Conducts.ON_OBJECTS;
    }
    boolean fresh = (stream && name.equals("toArray") && operands.size() == 1)
        || belongsTo(method, "java.lang.String");
    return fresh ? conduct.with(ALLOCATES) : conduct;
  }

  /** The conduct of the calls that a method reference makes, whose operands are not in sight. */
  Conduct ofReference(ExecutableElement method, Tree qualifier) {
    if (isLog(method, qualifier)) {
      return Conduct.of(LEAKS_TEXT);
    }
    if (isArrayClone(method)) {
      return Conduct.UNKNOWN;
    }
    if (javac.isSubtype(method.getReturnType(), "java.util.stream.DoubleStream")
        && Syntax.isStatic(method)) {
      return Conduct.of(VIEWS_ARRAYS);
    }
    boolean onValues = (Syntax.isStatic(method) || isValue(Syntax.owner(method).asType()))
        && !belongsTo(method, "java.lang.System")
        && !belongsTo(method, "java.lang.Class")
        && method.getParameters().stream().allMatch(parameter -> isValue(parameter.asType()));
    return onBits(method).orElse(onValues ? Conduct.PURE : Conduct.UNKNOWN);
  }

  private static Optional<Conduct> onBits(ExecutableElement method) {
    if (exposesBits(method)) {
      return Optional.of(Conduct.of(EXPOSES_BITS));
    }
    // The bits may have come out of an object, such as a buffer.
    return Syntax.name(method).matches("(long|int)BitsTo.*|float16ToFloat")
        ? Optional.of(Conduct.of(OBSERVES, READS_BITS))
        : Optional.empty();
  }

  private Optional<Conduct> onText(ExecutableElement method, List<Tree> operands) {
    if (!operands.isEmpty() && isLog(method, operands.get(0))) {
      return Optional.of(Conduct.of(LEAKS_TEXT));
    }
    if (TEXT_BUFFERS.stream().noneMatch(buffer -> belongsTo(method, buffer))
        || belongsTo(method, "java.nio.Buffer")
        || Syntax.name(method).equals("getChars")) {
      return Optional.empty();
    }
    if (Syntax.name(method).matches("toString|sub.*|char.*|codePoint.*")) {
      return Optional.of(Conduct.of(OBSERVES, READS_TEXT));
    }
    Conduct writes = Conduct.of(LEAKS_TEXT, KEEPS_TEXT);
    boolean showsObjects = operands.stream().skip(1).anyMatch(operand -> !isInert(operand));
    return Optional.of(showsObjects ? writes.with(Set.of(OBSERVES, OBSERVES_ALL)) : writes);
  }

  private boolean isLog(ExecutableElement method, Tree receiver) {
    return LOGS.stream().anyMatch(log -> belongsTo(method, log))
        || (belongsTo(method, "java.io.PrintStream")
            && javac
                .findElement(receiver)
                .filter(e -> e.getKind().isField() && belongsTo(e, "java.lang.System"))
                .isPresent());
  }

  private Conduct onArrays(ExecutableElement method, List<Tree> operands) {
    if (javac.isSubtype(method.getReturnType(), STREAM) && Syntax.isStatic(method)) {
      // A stream of rows hands them to whatever comes next.
      boolean ofRows = javac.isSubtype(method.getReturnType(), "java.util.stream.Stream")
          && operands.stream().map(javac::typeOf).anyMatch(ArrayExposure::holdsNumbers);
      return ofRows ? Conduct.of(VIEWS_ARRAYS, KEEPS_ARRAYS) : Conduct.of(VIEWS_ARRAYS);
    }
    if (Syntax.isNullCheck(method)) {
      return Conduct.of(KEEPS_ARRAYS);
    }
    if (!ARRAY_READERS.contains(Syntax.name(method)) && !copiesNumbers(method, operands)) {
      return Conduct.UNKNOWN;
    }
    return operands.stream().allMatch(operand -> isInert(operand) || isVector(operand))
        ? Conduct.PURE
        : Conduct.of(OBSERVES);
  }

  private boolean copiesNumbers(ExecutableElement method, List<Tree> operands) {
    return Syntax.name(method).matches("copyOf(Range)?") && isVector(operands.get(0));
  }

  private boolean isVector(Tree operand) {
    TypeMirror type = javac.typeOf(operand);
    return type.getKind() == TypeKind.ARRAY
        && TypeMapper.component(type).getKind().isPrimitive();
  }

  /** Whether an operand is a function or a lazy stream that was made somewhere else. */
  private boolean holdsUnseenCode(Tree operand) {
    TypeMirror type = javac.typeOf(operand);
    if (javac.isSubtype(type, STREAM) && type.getKind() != TypeKind.NULL) {
      return !(operand instanceof MethodInvocationTree);
    }
    return !Syntax.isClosure(operand)
        && javac.types.asElement(type) instanceof TypeElement element
        && javac.elements.isFunctionalInterface(element)
        && !element.getQualifiedName().contentEquals("java.lang.Iterable")
        && !javac.isSubtype(type, "java.util.random.RandomGenerator");
  }

  /** Whether nothing can be left in an operand, or found in it that was not there at the start. */
  private boolean isInert(Tree operand) {
    TypeMirror type = javac.typeOf(operand);
    return Syntax.isClosure(operand) || isValue(type) || javac.isSubtype(type, STREAM);
  }

  /** Whether a type has no state that can change. */
  boolean isValue(TypeMirror type) {
    return type.getKind().isPrimitive()
        || type.getKind() == TypeKind.NULL
        || (javac.types.asElement(type) instanceof TypeElement element
            && element.getQualifiedName().toString().startsWith("java.lang.")
            && NUMERIC_CLASSES.contains(Syntax.name(element)))
        || IMMUTABLE.stream().anyMatch(name -> javac.isSubtype(type, name));
  }

  private boolean belongsTo(Element member, String className) {
    return javac.isSubtype(Syntax.owner(member).asType(), className);
  }
}
