package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Selector;
import dev.fluxion.processor.graph.ShadowClass;
import dev.fluxion.processor.graph.Template;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Describes classes for the graph, and knows which ones an object from elsewhere may have. */
final class Classes {
  private final Tracer tracer;
  private final Javac javac;
  private final Map<TypeElement, ClassInfo> infos = new HashMap<>();
  private final Map<ClassInfo, TypeElement> elements = new HashMap<>();
  private final Map<TypeElement, ShadowClass> shadows = new HashMap<>();
  private final Map<TypeElement, List<TypeElement>> subtypes = new HashMap<>();
  private final Set<String> generatedNames = new HashSet<>();

  /** The top-level classes that tracing has come across, and those not yet searched for local classes. */
  private final Set<TypeElement> noticed = new HashSet<>();

  private final Deque<TypeElement> unsearched = new ArrayDeque<>();
  private final List<TypeElement> localClasses = new ArrayList<>();

  Classes(Tracer tracer) {
    this.tracer = tracer;
    javac = tracer.javac;
  }

  ClassInfo infoOf(TypeElement type) {
    if (!infos.containsKey(type)) {
      Template test = Template.of(
          Template.Form.STATEMENT,
          ObjectType.runtime("Classes"),
          ".is(",
          Template.LOOSE,
          ", ",
          tracer.bridges.classObject(type.asType()),
          ")");
      ClassInfo info = new ClassInfo(
          tracer.javac.binaryName(type),
          kindOf(type),
          tracer.types.erasure(type.asType()),
          supertypeNames(List.of(type)),
          test,
          shadowClassOf(type),
          callbacks(List.of(type), () -> infoOf(type)));
      infos.put(type, info);
      elements.put(info, type);
    }
    return Maps.get(infos, type);
  }

  /** The class of the object that a library's constant is made as, whatever it is declared as. */
  Optional<ClassInfo> ofConstant(VariableElement field) {
    TreePath path = javac.trees.getPath(field);
    if (path == null
        || !javac.sourcesJars.gave(path.getCompilationUnit())
        || !(((VariableTree) path.getLeaf()).getInitializer() instanceof NewClassTree made)
        || made.getClassBody() != null) {
      return Optional.empty();
    }
    javac.typed(path);
    return javac
        .findElement(made)
        .filter(constructor -> constructor.getKind() == ElementKind.CONSTRUCTOR)
        .map(Syntax::owner)
        .filter(type -> javac.isInSight(type) && javac.storedBodies.isMadeAs(field, type))
        .map(this::infoOf);
  }

  /** Makes an object of a compiled class whose first constructor only takes its fields, in order. */
  ObjectOp.New plainCreation(TypeElement type) {
    List<Field> fields = Lists.map(Syntax.instanceFields(type), tracer.fields::of);
    Template code = tracer.invocations.of(
        CallSite.of(ElementFilter.constructorsIn(type.getEnclosedElements()).get(0)));
    return new ObjectOp.New(infoOf(type), fields, code);
  }

  ClassInfo boxInfo(Scalar scalar) {
    return infoOf(tracer.types.classOf(scalar.boxed()).orElseThrow());
  }

  /** The declaration of a class, unless it is a lambda. */
  Optional<TypeElement> elementOf(ClassInfo info) {
    return Optional.ofNullable(elements.get(info));
  }

  private ClassInfo.Kind kindOf(TypeElement type) {
    if (!javac.isInSight(type)) {
      return ClassInfo.Kind.VALUE;
    }
    return Records.of(tracer, type)
        .map(Records::kind)
        .orElse(
            familyOf(type).getSuperclass().toString().equals("java.lang.Object")
                ? ClassInfo.Kind.OTHER
                : ClassInfo.Kind.EXTENSION);
  }

  Set<String> supertypeNames(List<TypeElement> types) {
    return types.stream()
        .flatMap(type -> javac.supertypesOf(type).stream())
        .map(tracer.javac::binaryName)
        .collect(Collectors.toSet());
  }

  /** The methods of compiled supertypes that a class has bodies for. */
  Supplier<List<Selector>> callbacks(List<TypeElement> types, Supplier<ClassInfo> info) {
    List<List<Selector>> cache = new ArrayList<>(1);
    return () -> {
      if (cache.isEmpty()) {
        cache.add(types.stream()
            .flatMap(type -> javac.supertypesOf(type).stream())
            .distinct()
            .filter(type -> !javac.isInSight(type))
            .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
            .filter(method ->
                Syntax.isOverridable(method) && !Syntax.name(method).matches("clone|finalize"))
            .map(method -> new VirtualMethod(tracer, CallSite.of(method)))
            .filter(method -> method.isOverriddenIn(info.get()))
            .map(Selector.class::cast)
            .toList());
      }
      return cache.get(0);
    };
  }

  /** The topmost superclass in sight. */
  private TypeElement familyOf(TypeElement type) {
    return javac.types.asElement(type.getSuperclass()) instanceof TypeElement parent
            && javac.isInSight(parent)
        ? familyOf(parent)
        : type;
  }

  ShadowClass shadowClassOf(TypeElement type) {
    return shadows.computeIfAbsent(
        familyOf(type),
        family -> new ShadowClass(
            claimName(Syntax.className(family) + "Shadow"),
            ShadowClass.describing(Syntax.className(family))));
  }

  /** A name for a class within the generated ones, which hides none of the package's. */
  String claimName(String wanted) {
    String name = wanted;
    for (int suffix = 2;
        javac.findType(tracer.qualified(name)).isPresent() || !generatedNames.add(name);
        suffix++) {
      name = wanted + suffix;
    }
    return name;
  }

  /** Notes that a class is in use, so that what is declared inside its file's class counts as known. */
  void notice(TypeElement type) {
    TypeElement top = Syntax.topLevelClass(type);
    if (javac.isInSight(top) && !Models.isModel(top) && noticed.add(top)) {
      unsearched.add(top);
    }
  }

  /** The concrete classes in sight that are a type or below it, local and anonymous ones included. */
  List<TypeElement> implementationsOf(TypeElement type) {
    List<TypeElement> named = Lists.concat(
        List.of(type),
        subtypes.computeIfAbsent(
            type, unused -> Syntax.isLocalClass(type) ? List.of() : javac.subtypesOf(type)));
    named.forEach(this::notice);
    // Any large program has anonymous iterators and listeners, which have nothing to do with its
    // numbers.
    named.stream()
        .filter(each -> !tracer.conducts.jdk.declares(each) || JdkConducts.isFunction(each))
        .flatMap(each -> javac.homesOfLocalSubtypes(each).stream())
        .forEach(this::notice);
    while (!unsearched.isEmpty()) {
      search(unsearched.remove());
    }
    return Stream.concat(
            named.stream(),
            localClasses.stream().filter(local -> javac.supertypesOf(local).contains(type)))
        .distinct()
        .filter(each -> javac.isInSight(each)
            && each.getKind().isClass()
            && !each.getModifiers().contains(Modifier.ABSTRACT))
        .toList();
  }

  private void search(TypeElement topLevel) {
    TreePath path = javac.trees.getPath(topLevel);
    Syntax.forEach(javac.typed(path), tree -> {
      if (tree instanceof ClassTree
          && javac.findElement(tree).orElse(null) instanceof TypeElement found) {
        if (found.getQualifiedName().isEmpty() || Syntax.isLocalClass(found)) {
          tracer.types.findRuntimeName(found).ifPresent(name -> localClasses.add(found));
        }
      } else if (tree instanceof VariableTree variable) {
        tracer.lambdas.noticeConstant(variable, javac.source(path));
      }
    });
  }
}
