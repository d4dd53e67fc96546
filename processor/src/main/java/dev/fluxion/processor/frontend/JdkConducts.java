package dev.fluxion.processor.frontend;

import static dev.fluxion.processor.graph.Conduct.Trait.ALLOCATES;
import static dev.fluxion.processor.graph.Conduct.Trait.CLEARS;
import static dev.fluxion.processor.graph.Conduct.Trait.CLOBBERS;
import static dev.fluxion.processor.graph.Conduct.Trait.COMPARES_ARRAYS;
import static dev.fluxion.processor.graph.Conduct.Trait.DRAWS;
import static dev.fluxion.processor.graph.Conduct.Trait.EXPOSES_BITS;
import static dev.fluxion.processor.graph.Conduct.Trait.FILES_UNDER_KEY;
import static dev.fluxion.processor.graph.Conduct.Trait.FINDS;
import static dev.fluxion.processor.graph.Conduct.Trait.GIVES_ELEMENT;
import static dev.fluxion.processor.graph.Conduct.Trait.GLOBAL;
import static dev.fluxion.processor.graph.Conduct.Trait.INSPECTS;
import static dev.fluxion.processor.graph.Conduct.Trait.LOGS;
import static dev.fluxion.processor.graph.Conduct.Trait.MUTATES;
import static dev.fluxion.processor.graph.Conduct.Trait.OPENS_ELEMENTS;
import static dev.fluxion.processor.graph.Conduct.Trait.READS_BITS;
import static dev.fluxion.processor.graph.Conduct.Trait.SEEKS_KEY;
import static dev.fluxion.processor.graph.Conduct.Trait.SPELLS_BITS;
import static dev.fluxion.processor.graph.Conduct.Trait.WRITES_ARRAYS;

import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.ObjectType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * What the JDK's own methods may do. Its generic code cannot know what a {@code T} is, so a collection
 * only moves its elements about, and their derivatives stay with them.
 */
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
  private static final List<String> LOG_CLASSES =
      List.of("java.util.logging.Logger", "java.lang.System.Logger");
  private static final List<String> IMMUTABLE = List.of(
      "java.lang.String",
      "java.math.BigDecimal",
      "java.math.BigInteger",
      "java.lang.Class",
      "java.lang.Enum",
      "java.util.Locale",
      "java.time.temporal.Temporal",
      "java.time.temporal.TemporalAmount",
      "java.util.Optional",
      "java.util.OptionalDouble",
      "java.util.OptionalInt",
      "java.util.OptionalLong",
      "java.util.Comparator",
      "java.util.stream.BaseStream");

  private static final Pattern CONTAINERS = Pattern.compile(
      "java\\.util\\.((concurrent\\.(atomic\\.)?|function\\.|stream\\.)?(?!Formatter|StringJoiner)\\p{Lu}.*)|java\\.lang\\.(Iterable|ThreadLocal|Class|ref\\..*)");
  private static final Pattern SHOWS = Pattern.compile("(deepT|t)oString");
  private static final Pattern READS = Pattern.compile(
      "(get(?!And|Chars|Bytes)|is|has|contains|compare(?!And)|orElse|peek|toString|deep|hash|equals|index|lastIndex|sub|char|code"
          + "|first|last|floor|ceiling|higher|lower|head|tail|descending|unmodifiable|singleton|of|copyOf|format|value)\\w*"
          + "|size|length|\\w*[iI]terator|\\w*[sS]tream|keySet|entrySet|asList|nCopies|max|min|frequency|binarySearch|mismatch|nonNull|join|toList|(byte|short|int|long|float|double)Value");
  private static final Pattern READS_ARRAYS = Pattern.compile(
      "(deepT|t)oString|(deepE|e)quals|\\w*[hH]ash(Code)?|getClass|binarySearch|compare|mismatch|isNull|nonNull|valueOf|copyOf(Range)?|clone|stream|of");

  /** No hash table is made here, as the order of one may go by the identities of its keys. */
  private static final Pattern PREDICTABLE = Pattern.compile(
      "java\\.util\\.((Array|Linked)List|ArrayDeque)\\.<init>"
          + "|java\\.util\\.(Collection|(Array|Linked)?List|(Array)?Deque|Set|(Hash|LinkedHash|Tree|Enum)?Map(\\.Entry)?)"
          + "\\.(get(First|Last|Key|Value|OrDefault)?|size|isEmpty|iterator|values|keySet|entrySet|containsKey|add(First|Last)?|set)"
          + "|java\\.util\\.(List\\.of|Arrays\\.asList)"
          + "|java\\.lang\\.(Enum\\.ordinal|(Integer|Long|Boolean)\\.(valueOf|(int|long|boolean)Value))");

  private static final Pattern ITERATOR_STEPS =
      Pattern.compile("java\\.util\\.Iterator\\.(hasN|n)ext");

  /** No thread waits for another by counting. */
  private static final Pattern COUNTS = Pattern.compile(
      "java\\.util\\.concurrent\\.atomic\\.(Atomic(Integer|Long)|LongAdder)\\.(increment(AndGet)?|getAndIncrement|add)");

  /** The packages whose objects may be views of arrays of numbers. */
  private static final Pattern VIEWS =
      Pattern.compile("java\\.(nio|lang\\.foreign|awt\\.image)\\.\\p{Lu}.*|jdk\\.incubator\\..*");

  private static final Pattern REFLECTION = Pattern.compile(
      "java\\.lang\\.(reflect|invoke)\\..*|java\\.io\\.Object(In|Out)put.*|java\\.beans\\..*|java\\.util\\..*FieldUpdater");
  private static final Pattern STORES = Pattern.compile(
      "java\\.(io\\.\\w*File\\w*|nio\\.(file|channels)\\..*|util\\.prefs\\..*|net\\..*|sql\\..*)");

  private final Javac javac;

  JdkConducts(Javac javac) {
    this.javac = javac;
  }

  /** The graph's operation for a method that is a plain function of numbers, if this is one. */
  Optional<Library> libraryFunction(ExecutableElement method) {
    TypeElement owner = Syntax.owner(method);
    if (!Syntax.isStatic(method)) {
      return Optional.empty();
    }
    String packageName = javac.packageOf(owner);
    String name = Syntax.name(method);
    boolean numeric = packageName.equals("java.lang")
        ? NUMERIC_CLASSES.contains(Syntax.name(owner))
        : owner.getQualifiedName().contentEquals("dev.fluxion.runtime.Gradients")
            || (ShippedRules.mirrorsMath(owner) && method.getModifiers().contains(Modifier.PUBLIC));
    TypeKind result = method.getReturnType().getKind();
    boolean floating = result == TypeKind.DOUBLE || result == TypeKind.FLOAT;
    if (!numeric
        || !result.isPrimitive()
        || !method.getParameters().stream().allMatch(p -> p.asType().getKind().isPrimitive())
        || spellsBits(name)
        || (floating && MathFunction.named(name).isEmpty())) {
      return Optional.empty();
    }
    boolean mayThrow = floating ? name.equals("clamp") : !TOTAL_INTEGER_FUNCTIONS.contains(name);
    return Optional.of(new Library(ObjectType.of(packageName, Syntax.name(owner)), name, mayThrow));
  }

  private static boolean spellsBits(String name) {
    return name.matches("(double|float)To(Raw)?(Long|Int)Bits|floatToFloat16");
  }

  boolean declares(Element element) {
    if (element instanceof ExecutableElement && isArrayClone(element)) {
      return true;
    }
    ModuleElement module = javac.elements.getModuleOf(element);
    return module != null && module.getQualifiedName().toString().matches("(java|jdk)\\..*");
  }

  /** Javac declares the members of arrays in a class that is in no package. */
  static boolean isArrayClone(Element member) {
    return member.getSimpleName().contentEquals("clone")
        && Syntax.owner(member).getQualifiedName().contentEquals("Array")
        && !(Syntax.owner(member).getEnclosingElement() instanceof PackageElement);
  }

  /** Whether an interface is one of those that exist to be implemented by lambdas, which may do anything. */
  static boolean isFunction(TypeElement type) {
    return type.getQualifiedName()
        .toString()
        .matches("java\\.(util\\.function\\..*|lang\\.Runnable|util\\.concurrent\\.Callable)");
  }

  /** Whether a method leaves the arrays of numbers that it is handed as they are, and hands none on. */
  static boolean onlyReadsArrays(ExecutableElement method) {
    return READS_ARRAYS.matcher(Syntax.name(method)).matches()
        && method.getParameters().stream()
            .noneMatch(parameter -> isGeneric(parameter.asType())
                && !parameter.asType().toString().equals("java.lang.Object"));
  }

  Conduct of(CallSite site) {
    ExecutableElement method = site.method();
    String name = Syntax.name(method);
    String owner = Syntax.owner(method).getQualifiedName().toString();
    if ((owner + "." + name)
        .matches("java\\.lang\\.(Object\\.getClass|reflect\\.Array\\.(newInstance|getLength))")) {
      return Conduct.of(FINDS).holding(Set.of(0));
    } else if (REFLECTION.matcher(owner).matches()
        || (owner + "." + name).matches("java\\.lang\\.(Object\\.clone|Class\\.newInstance)")) {
      return Conducts.ANYTHING;
    } else if (spellsBits(name)) {
      return Conduct.of(EXPOSES_BITS, SPELLS_BITS);
    } else if (name.matches("(long|int)BitsTo.*|float16ToFloat")) {
      return Conduct.of(READS_BITS);
    } else if (site.is(CallSite.Feature.CONSOLE)
        || LOG_CLASSES.stream().anyMatch(log -> belongsTo(method, log))) {
      return Conduct.of(LOGS, INSPECTS);
    } else if (belongsTo(method, "java.util.random.RandomGenerator") && name.startsWith("next")) {
      return Conduct.of(DRAWS).withIf(name.equals("nextBytes"), WRITES_ARRAYS);
    } else if (owner.equals("java.lang.System")) {
      return name.equals("arraycopy")
          ? Conduct.of(MUTATES, WRITES_ARRAYS)
          : Conduct.PURE.withIf(name.contains("Propert"), GLOBAL, MUTATES);
    }
    return ofOrdinary(site, owner, name);
  }

  private Conduct ofOrdinary(CallSite site, String owner, String name) {
    ExecutableElement method = site.method();
    boolean container =
        CONTAINERS.matcher(owner).matches() && !SHOWS.matcher(name).matches();
    boolean view = VIEWS.matcher(owner).matches();
    boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
    boolean collects = owner.startsWith("java.util.stream") && name.equals("collect");
    boolean onState = Syntax.isStatic(method)
        ? owner.matches("java\\.util\\.(Arrays|Collections)")
        : !constructs && !isImmutable(Syntax.owner(method));
    boolean takesArray = method.getParameters().stream()
        .anyMatch(parameter -> ArrayExposure.holdsNumbers(parameter.asType()));
    boolean fresh = constructs
        || owner.equals("java.lang.String")
        || (name.equals("toArray") && method.getParameters().isEmpty());
    List<TypeMirror> operands = Bridges.operandTypes(method);
    return asCache(method, owner, name)
        .holding(IntStream.range(operands.size() - method.getParameters().size(), operands.size())
            .filter(i -> operands.get(i).getKind() != TypeKind.ARRAY && isGeneric(operands.get(i)))
            .boxed()
            .collect(Collectors.toSet()))
        .withIf(!container || site.is(CallSite.Feature.UNSEEN_FUNCTION), INSPECTS)
        .withIf(isGeneric(method.getReturnType()), GIVES_ELEMENT)
        .withIf(fresh, ALLOCATES)
        .withIf(isPredictable(site, owner + "." + name), Conduct.Trait.PREDICTABLE)
        .withIf(ITERATOR_STEPS.matcher(owner + "." + name).matches(), Conduct.Trait.ITERATES)
        .withIf(collects || (onState && !READS.matcher(name).matches()), MUTATES)
        .withIf(
            collects
                || name.startsWith("flatMap")
                || owner.contains("Future")
                || name.equals("ofEntries"),
            OPENS_ELEMENTS)
        .withIf(view || (takesArray && !READS_ARRAYS.matcher(name).matches()), WRITES_ARRAYS)
        .withIf(view || owner.startsWith("java.io.Data"), EXPOSES_BITS, READS_BITS)
        .withIf(STORES.matcher(owner).matches(), GLOBAL, MUTATES)
        // Waiting for another thread shows what it has written.
        .withIf(
            site.is(CallSite.Feature.UNSEEN_FUNCTION)
                || (owner.matches("java\\.(util\\.concurrent\\..*|lang\\.Thread)")
                    && !COUNTS.matcher(owner + "." + name).matches())
                || name.equals("wait"),
            CLOBBERS);
  }

  /** The part that a method may play in a cache. */
  private Conduct asCache(ExecutableElement method, String owner, String name) {
    if (!belongsTo(method, "java.util.Map")) {
      boolean compares = owner.equals("java.util.Arrays")
          && name.equals("equals")
          && method.getParameters().size() == 2;
      return Conduct.PURE.withIf(compares, COMPARES_ARRAYS);
    }
    return Conduct.PURE
        .withIf(name.matches("put|putIfAbsent|compute(IfAbsent)?|merge"), FILES_UNDER_KEY)
        .withIf(name.matches("get|getOrDefault|putIfAbsent|(floor|ceiling)Entry"), SEEKS_KEY)
        .withIf(name.equals("clear"), CLEARS);
  }

  private boolean isPredictable(CallSite site, String member) {
    return PREDICTABLE.matcher(member).matches()
        || (member.equals("java.lang.Iterable.iterator")
            && javac.isSubtype(site.operandTypes().get(0), "java.util.Collection"));
  }

  /** Whether a type says nothing of what its values, or an array's elements, are. */
  private static boolean isGeneric(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY
        ? isGeneric(TypeMapper.component(type))
        : type.getKind() == TypeKind.TYPEVAR || type.toString().equals("java.lang.Object");
  }

  private boolean isImmutable(TypeElement type) {
    return (type.getQualifiedName().toString().startsWith("java.lang.")
            && NUMERIC_CLASSES.contains(Syntax.name(type)))
        || IMMUTABLE.stream().anyMatch(name -> javac.isSubtype(type.asType(), name));
  }

  private boolean belongsTo(Element member, String className) {
    return javac.isSubtype(Syntax.owner(member).asType(), className);
  }
}
