package dev.fluxion.processor.frontend;

import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.stored.Signpost;
import dev.fluxion.processor.stored.Unusable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import java.util.TreeSet;
/** The rules that a compilation knows: its own, and then those of its dependencies. */
public final class Rules {
  private final Javac javac;
  private final Resources resources;
  private final Set<String> ownClasses;
  private final RuleReader reader;
  private final Map<String, List<Rule>> byClass = new HashMap<>();
  private final Map<ExecutableElement, Found> byTarget = new HashMap<>();

  /**
   * The rules for one method.
   *
   * @param unreadable why a dependency's rule, which would count, is not among them
   */
  record Found(List<Rule> rules, Optional<Unusable> unreadable) {
    List<Rule> of(Rule.Kind kind) {
      return Lists.filter(rules, rule -> rule.kind() == kind);
    }
  }

  Rules(Javac javac, Resources resources, Set<String> ownClasses) {
    this.javac = javac;
    this.resources = resources;
    this.ownClasses = ownClasses;
    reader = new RuleReader(javac.types);
  }

  Found find(ExecutableElement target) {
    return byTarget.computeIfAbsent(target, this::search);
  }

  private Found search(ExecutableElement target) {
    List<Rule> own = rulesFor(target, ownClasses);
    if (!own.isEmpty() || !reader.mayHaveRule(target)) {
      return new Found(own, Optional.empty());
    }
    Set<String> classNames = new TreeSet<>();
    classNames.add(Syntax.owner(target).getQualifiedName().toString());
    Optional<Unusable> unreadable = Optional.empty();
    for (byte[] signpost : resources.readEverywhere(reader.signpostTo(target).path())) {
      try {
        classNames.addAll(Signpost.decode(signpost));
      } catch (Unusable reason) {
        unreadable = Optional.of(reason);
      }
    }
    return new Found(rulesFor(target, classNames), unreadable);
  }

  private List<Rule> rulesFor(ExecutableElement target, Set<String> classNames) {
    return classNames.stream()
        .flatMap(name -> rulesIn(name).stream())
        .filter(rule -> rule.target().equals(target))
        .toList();
  }

  private List<Rule> rulesIn(String className) {
    return byClass.computeIfAbsent(
        className, name -> javac.findType(name).map(reader::soundRulesIn).orElse(List.of()));
  }

  /** An error for each rule of a class that does not fit its target or has a twin. */
  public List<Problem> check(String className) {
    List<Problem> problems = new ArrayList<>();
    TypeElement type = javac.findType(className).orElseThrow();
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      for (Rule.Kind kind : RuleReader.kindsOf(method)) {
        try {
          Rule rule = reader.read(method, kind);
          find(rule.target()).of(kind).stream()
              .filter(other -> !other.equals(rule))
              .findFirst()
              .ifPresent(other -> problems.add(duplicate(originOf(method), rule, other)));
        } catch (RuleReader.Mismatch mismatch) {
          String reason = String.valueOf(mismatch.getMessage());
          problems.add(mismatch.kind.at(originOf(method), reason));
        }
      }
    }
    return problems;
  }

  static Problem duplicate(Origin origin, Rule one, Rule other) {
    return Message.DUPLICATE_RULE.at(
        origin,
        Syntax.describe(one.target()),
        one.kind().annotation,
        Syntax.describe(one.method()),
        Syntax.describe(other.method()));
  }

  private Origin originOf(ExecutableElement method) {
    TreePath path = javac.trees.getPath(method);
    return javac.source(path).origin(path.getLeaf());
  }
}
