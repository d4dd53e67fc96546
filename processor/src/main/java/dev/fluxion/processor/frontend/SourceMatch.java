package dev.fluxion.processor.frontend;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.library.Bytecode;
import dev.fluxion.processor.library.ClassFile;
import dev.fluxion.processor.library.Steps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Checks source from a sources jar against the class files that will run, as nothing else ties the two. */
final class SourceMatch {
  private static final String CONSTRUCTOR = "<init>";

  private final Javac javac;
  private final Map<TypeElement, Optional<String>> classes = new HashMap<>();

  SourceMatch(Javac javac) {
    this.javac = javac;
  }

  /** How a method that compiles differs from its class file, if it does. */
  Optional<String> differenceIn(MethodTree tree) {
    ExecutableElement method = (ExecutableElement) javac.elementOf(tree);
    TypeElement owner = Syntax.owner(method);
    return differenceIn(owner)
        .or(() -> compare(
                owner, compiled -> isCompiledFrom(compiled, method), tree.getParameters(), body -> {
                  body.method(tree, owner);
                  if (method.getKind() == ElementKind.CONSTRUCTOR) {
                    body.steps.limitTo(
                        owner.getKind() == ElementKind.RECORD
                            ? Steps.Detail.NO_ORDER
                            : Syntax.isWithinLocalClass(owner)
                                ? Steps.Detail.NO_VARIABLES
                                : Steps.Detail.ALL);
                  }
                })
            .map(difference -> "in " + Syntax.describe(method) + ", " + difference));
  }

  boolean isMadeAs(VariableElement constant, TypeElement type) {
    return filesOf(Syntax.owner(constant)).stream()
        .anyMatch(file -> file.methods().stream()
            .filter(method -> method.name().equals("<clinit>"))
            .anyMatch(method -> Bytecode.stepsOf(javac.sourcesJars::classFile, file, method, 0)
                .hasRun("new " + Syntax.name(type), "set " + Syntax.name(constant))));
  }

  /** Some compiled method must have the steps of a body, and others those of its lambdas. */
  private Optional<String> compare(
      TypeElement owner,
      Predicate<ClassFile.Member> isCandidate,
      List<? extends VariableTree> parameters,
      Consumer<BodySteps> source) {
    Optional<String> difference = Optional.empty();
    for (boolean storesConstants : List.of(true, false)) {
      BodySteps body = new BodySteps(javac, parameters, storesConstants);
      source.accept(body);
      for (ClassFile file : filesOf(owner)) {
        for (ClassFile.Member compiled : Lists.filter(file.methods(), isCandidate)) {
          Optional<String> found = body.steps.differenceFrom(
              Bytecode.stepsOf(javac.sourcesJars::classFile, file, compiled, parameters.size()));
          if (found.isEmpty()) {
            return body.expressions.lambdas.stream()
                .flatMap(lambda -> differenceIn(lambda, owner).stream())
                .findFirst();
          }
          difference = difference.or(() -> found);
        }
      }
    }
    return difference.or(() -> Optional.of("the class file has no such code"));
  }

  private Optional<String> differenceIn(LambdaExpressionTree lambda, TypeElement owner) {
    return compare(
            owner,
            compiled -> compiled.name().startsWith("lambda$"),
            lambda.getParameters(),
            body -> body.add(lambda.getBody()))
        .map(unused -> "the class file has no lambda like "
            + lambda.toString().lines().findFirst().orElse(""));
  }

  /** Compilers number local and anonymous classes in different ways, so such a class may be any of its file's. */
  private List<ClassFile> filesOf(TypeElement type) {
    if (!Syntax.isWithinLocalClass(type)) {
      return javac.sourcesJars.classFile(javac.binaryName(type)).stream().toList();
    }
    return Lists.filter(
        javac.sourcesJars.nestOf(javac.binaryName(Syntax.topLevelClass(type))),
        file -> SourcesJars.isLocal(file.name()));
  }

  private boolean isCompiledFrom(ClassFile.Member compiled, ExecutableElement method) {
    if (compiled.isSynthetic() || !compiled.name().equals(Syntax.name(method))) {
      return false;
    }
    List<String> actual = Lists.map(Bytecode.parametersOf(compiled), SourceMatch::shapeOf);
    List<String> declared =
        Lists.map(method.getParameters(), parameter -> shapeOf(parameter.asType()));
    TypeElement owner = Syntax.owner(method);
    if (!compiled.name().equals(CONSTRUCTOR)) {
      return actual.equals(declared) && compiled.isStatic() == Syntax.isStatic(method);
    }
    int added = owner.getKind() == ElementKind.ENUM ? 2 : Syntax.isInner(owner) ? 1 : 0;
    return Syntax.isWithinLocalClass(owner)
        || Lists.from(actual, Math.min(added, actual.size())).equals(declared);
  }

  /** How the members of a class, or of one above it, differ from its class file's. A call might find another method. */
  Optional<String> differenceIn(TypeElement type) {
    return javac.supertypesOf(type).stream()
        .filter(each ->
            !Syntax.isWithinLocalClass(each) && javac.sourcesJars.declares(javac.binaryName(each)))
        .flatMap(each -> classes.computeIfAbsent(each, this::compareMembers).stream())
        .findFirst();
  }

  private Optional<String> compareMembers(TypeElement type) {
    ClassFile file = javac.sourcesJars.classFile(javac.binaryName(type)).orElse(null);
    if (file == null) {
      return Optional.of("there is no class file for " + Syntax.name(type));
    }
    Set<String> compiled = new TreeSet<>();
    Set<String> source = new TreeSet<>();
    file.supertypes().forEach(name -> compiled.add("the supertype " + Steps.nameOf(name)));
    source.add("the supertype "
        + (type.getKind().isInterface() ? "Object" : nameOf(type.getSuperclass())));
    type.getInterfaces().forEach(face -> source.add("the supertype " + nameOf(face)));
    for (ClassFile.Member member : Lists.concat(file.fields(), file.methods())) {
      if (!member.isSynthetic() && !member.name().matches("<.*|.*\\$.*")) {
        compiled.add(
            member.descriptor().startsWith("(")
                ? "the method " + member.name()
                    + Lists.map(Bytecode.parametersOf(member), SourceMatch::shapeOf)
                : "the field " + member.name() + " of type " + shapeOf(member.descriptor()));
      }
    }
    for (Element member :
        Lists.filter(type.getEnclosedElements(), each -> !Syntax.name(each).contains("$"))) {
      if (member.getKind() == ElementKind.METHOD) {
        source.add("the method " + Syntax.name(member)
            + Lists.map(((ExecutableElement) member).getParameters(), p -> shapeOf(p.asType())));
      } else if (member.getKind().isField()) {
        source.add("the field " + Syntax.name(member) + " of type " + shapeOf(member.asType()));
      }
    }
    return Stream.concat(
            source.stream()
                .filter(member -> !compiled.contains(member))
                .map(member -> "the source of " + Syntax.name(type) + " has " + member),
            compiled.stream()
                .filter(member -> !source.contains(member))
                .map(member -> "the class file of " + Syntax.name(type) + " has " + member))
        .findFirst()
        .map(difference -> "only " + difference);
  }

  /** A type by its simple name, which even a missing class has. */
  private String shapeOf(TypeMirror type) {
    TypeMirror erased = javac.types.erasure(type);
    if (erased.getKind() == TypeKind.ARRAY) {
      return shapeOf(TypeMapper.component(erased)) + "[]";
    }
    return erased.getKind().isPrimitive() ? Facts.typeName(erased) : nameOf(erased);
  }

  private static String shapeOf(String descriptor) {
    return Steps.nameOf(Bytecode.typeName(descriptor));
  }

  private String nameOf(TypeMirror type) {
    Element element = javac.types.asElement(type);
    return element == null ? "" : Steps.nameOf(Syntax.name(element));
  }
}
