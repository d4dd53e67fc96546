package dev.fluxion.processor.frontend;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.stored.Signpost;
import dev.fluxion.processor.stored.Unusable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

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
    boolean isEmpty() {
      return rules.isEmpty() && unreadable.isEmpty();
    }

    Optional<Rule> of(Rule.Kind kind) {
      return rules.stream().filter(rule -> rule.kind() == kind).findFirst();
    }

    /** A method may have one rule of each kind, and those must agree on what is constant. */
    Optional<Problem> conflict(Origin origin) {
      for (Rule rule : rules) {
        Rule twin = of(rule.kind()).orElseThrow();
        String names = Syntax.describe(twin.method()) + " and " + Syntax.describe(rule.method());
        if (!twin.equals(rule)) {
          return Optional.of(Message.DUPLICATE_RULE.at(
              origin, Syntax.describe(rule.target()), rule.kind().annotation, names));
        } else if (!rule.varies().equals(rules.get(0).varies())) {
          return Optional.of(Message.RULE_SIGNATURE.at(
              origin, "the target's two rules differ in which parameters are @Constant"));
        }
      }
      return Optional.empty();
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

  /** Why the rules that dependencies have for a method cannot be used. */
  Optional<Problem> obstacle(ExecutableElement target, Origin call) {
    Found found = find(target);
    String name = Syntax.describe(target);
    if (found.rules().isEmpty()) {
      return found.unreadable().map(why -> why.at(call, name));
    } else if (found.of(Rule.Kind.VJP).isEmpty() && !hasBody(found.rules().get(0))) {
      ExecutableElement rule = found.rules().get(0).method();
      Unusable absent = Unusable.because("lacks the source of its rule " + Syntax.describe(rule));
      return Optional.of(javac.storedBodies.whyUnusable(rule).orElse(absent).at(call, name));
    }
    Rule first = found.rules().get(0);
    return unfitRecord(first, call).or(() -> found.conflict(call).filter(unused -> !isOwn(first)));
  }

  private Optional<Problem> unfitRecord(Rule rule, Origin origin) {
    return RuleRecords.firstUnfit(javac, rule.records().values())
        .map(record -> Message.RULE_SIGNATURE.at(
            origin,
            "record " + Syntax.name(record)
                + " has a tangent only if it has source and no written canonical constructor"));
  }

  /** What {@link #check} reports of the compilation's own rules for a method, if they disagree. */
  Optional<Problem> ownConflict(ExecutableElement target) {
    Found found = find(target);
    return found.rules().stream()
        .filter(this::isOwn)
        .findFirst()
        .flatMap(rule -> found.conflict(javac.originOf(rule.method())));
  }

  /** An error in the compilation's own rule is reported where it stands. */
  boolean hasBody(Rule rule) {
    return isOwn(rule) || javac.soundDeclaration(rule.method()).isPresent();
  }

  private boolean isOwn(Rule rule) {
    return ownClasses.contains(Syntax.owner(rule.method()).getQualifiedName().toString());
  }

  private Found search(ExecutableElement target) {
    boolean possible = reader.mayHaveRule(target);
    List<Rule> own = possible ? rulesFor(target, ownClasses) : List.of();
    if (!own.isEmpty() || !possible) {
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
        .flatMap(name -> in(name).stream())
        .filter(rule -> rule.target().equals(target))
        .toList();
  }

  List<Rule> in(String className) {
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
          Origin origin = javac.originOf(method);
          unfitRecord(rule, origin)
              .or(() -> find(rule.target()).conflict(origin))
              .ifPresent(problems::add);
        } catch (RuleReader.Mismatch mismatch) {
          String reason = String.valueOf(mismatch.getMessage());
          problems.add(mismatch.kind.at(javac.originOf(method), reason));
        }
      }
    }
    return problems;
  }
}
