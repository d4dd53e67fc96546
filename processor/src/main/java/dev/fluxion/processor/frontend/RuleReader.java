package dev.fluxion.processor.frontend;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.stored.Signpost;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Finds the method that a rule is for, and checks the rule's signature against it. */
final class RuleReader {
  private final Types types;

  /** What is wrong with a rule's declaration. */
  static final class Mismatch extends Exception {
    private static final long serialVersionUID = 1;

    final Message kind;

    Mismatch(Message kind, String reason) {
      super(reason, null, false, false);
      this.kind = kind;
    }
  }

  RuleReader(Types types) {
    this.types = types;
  }

  /** The rules of a class, less those that are reported when that class is compiled. */
  List<Rule> soundRulesIn(TypeElement type) {
    List<Rule> rules = new ArrayList<>();
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      for (Rule.Kind kind : kindsOf(method)) {
        try {
          rules.add(read(method, kind));
        } catch (Mismatch ignored) {
          // A dependency's rule may also be for a method that this build does not have.
        }
      }
    }
    return rules;
  }

  static List<Rule.Kind> kindsOf(ExecutableElement method) {
    return Lists.filter(
        List.of(Rule.Kind.values()), kind -> Syntax.isAnnotated(method, kind.annotation));
  }

  /** Spares the search for most methods. */
  boolean mayHaveRule(ExecutableElement target) {
    TypeMirror result = target.getReturnType();
    return target.getKind() == ElementKind.METHOD
        && (result.getKind() == TypeKind.VOID || hasDerivative(Rule.Kind.JVP, result))
        && Bridges.operandTypes(target).stream()
            .anyMatch(input -> hasDerivative(Rule.Kind.JVP, input));
  }

  Signpost signpostTo(ExecutableElement target) {
    return Signpost.toRules(
        Syntax.owner(target).getQualifiedName().toString(), Facts.signature(target, types));
  }

  Rule read(ExecutableElement method, Rule.Kind kind) throws Mismatch {
    if (!Syntax.isStatic(method)) {
      throw badSignature("it is not static");
    }
    if (kind == Rule.Kind.JVP && method.getModifiers().contains(Modifier.NATIVE)) {
      throw badSignature("it has no body");
    }
    Map<String, Object> values = new HashMap<>();
    Syntax.annotation(method, kind.annotation)
        .orElseThrow()
        .getElementValues()
        .forEach((key, value) -> values.put(Syntax.name(key), value.getValue()));
    if (!(values.get("of") instanceof TypeMirror of && values.get("name") instanceof String name)
        || of.getKind() == TypeKind.ERROR) {
      throw new Mismatch(Message.UNRESOLVED, "the rule's target is missing");
    }
    if (!(types.asElement(of) instanceof TypeElement owner)) {
      throw new Mismatch(Message.RULE_TARGET, of + " is not a class");
    }
    List<ExecutableElement> overloads = Lists.filter(
        ElementFilter.methodsIn(owner.getEnclosedElements()),
        m -> Syntax.name(m).equals(name));
    if (overloads.isEmpty()) {
      throw new Mismatch(
          Message.RULE_TARGET, Syntax.name(owner) + " declares no method \"" + name + "\"");
    }
    List<Rule> matches = new ArrayList<>();
    for (ExecutableElement target : overloads) {
      operands(method, kind, target)
          .ifPresent(operands -> matches.add(new Rule(kind, method, target, operands)));
    }
    if (matches.isEmpty()) {
      throw badSignature("its parameters fit no method of that name. With none @Constant, they are "
          + overloads.stream()
              .map(target -> expected(kind, target))
              .sorted()
              .collect(Collectors.joining(" or ")));
    }
    if (matches.size() > 1) {
      throw new Mismatch(
          Message.RULE_TARGET,
          "it fits both " + matches.get(0).target() + " and " + matches.get(1).target());
    }
    return checked(matches.get(0));
  }

  /** Nothing if the rule's parameters are not those for this target. */
  private Optional<List<Rule.Operand>> operands(
      ExecutableElement method, Rule.Kind kind, ExecutableElement target) {
    Deque<VariableElement> rest = new ArrayDeque<>(method.getParameters());
    List<Rule.Operand> operands = new ArrayList<>();
    for (TypeMirror input : Bridges.operandTypes(target)) {
      VariableElement parameter = rest.poll();
      if (parameter == null || !isSame(parameter.asType(), input)) {
        return Optional.empty();
      }
      boolean varies = hasDerivative(kind, input) && !isConstant(parameter);
      if (varies && isPaired(kind, input) && !takes(rest, input)) {
        return Optional.empty();
      }
      operands.add(new Rule.Operand(parameter, varies));
    }
    boolean seeded = !hasSeed(kind, target) || takes(rest, target.getReturnType());
    return seeded && rest.isEmpty() ? Optional.of(operands) : Optional.empty();
  }

  private boolean takes(Deque<VariableElement> rest, TypeMirror type) {
    VariableElement next = rest.poll();
    return next != null && isSame(next.asType(), type) && !isConstant(next);
  }

  private String expected(Rule.Kind kind, ExecutableElement target) {
    List<String> parameters = new ArrayList<>();
    for (TypeMirror input : Bridges.operandTypes(target)) {
      parameters.add(text(input));
      if (hasDerivative(kind, input) && isPaired(kind, input)) {
        parameters.add(text(input) + (kind == Rule.Kind.JVP ? " tangent" : " adjoint"));
      }
    }
    if (hasSeed(kind, target)) {
      parameters.add(text(target.getReturnType()) + " seed");
    }
    return "(" + String.join(", ", parameters) + ")";
  }

  private Rule checked(Rule rule) throws Mismatch {
    ExecutableElement target = rule.target();
    TypeMirror result = target.getReturnType();
    List<Rule.Operand> varying = Lists.filter(rule.operands(), Rule.Operand::varies);
    if (result.getKind() != TypeKind.VOID && !hasDerivative(rule.kind(), result)) {
      throw new Mismatch(
          Message.RULE_TARGET,
          Syntax.describe(target) + " returns " + text(result) + ", for which a @"
              + rule.kind().annotation + " has no derivative");
    } else if (varying.isEmpty()) {
      throw badSignature("it has no parameter with a derivative that is not @Constant");
    } else if (result.getKind() == TypeKind.VOID
        && varying.stream().noneMatch(Rule.Operand::isArray)) {
      throw badSignature("the target is void, and every array that it could write is @Constant");
    }
    for (TypeMirror thrown : rule.method().getThrownTypes()) {
      if (isChecked(thrown)
          && target.getThrownTypes().stream().noneMatch(t -> types.isSubtype(thrown, t))) {
        throw badSignature("it throws " + text(thrown) + ", and its target does not");
      }
    }
    TypeMirror wanted = rule.kind() == Rule.Kind.JVP ? result : scalarAdjoints(varying);
    if (!text(wanted).equals(text(rule.method().getReturnType()))) {
      throw badSignature("it must return " + text(wanted));
    }
    return rule;
  }

  private boolean isChecked(TypeMirror thrown) {
    return types.asElement(types.erasure(thrown)) instanceof TypeElement type
        && Stream.concat(Stream.of(text(thrown)), Subtypes.above(type).stream())
            .noneMatch(name -> name.matches("java\\.lang\\.(RuntimeException|Error)"));
  }

  private TypeMirror scalarAdjoints(List<Rule.Operand> varying) {
    List<Rule.Operand> scalars = Lists.filter(varying, operand -> !operand.isArray());
    return switch (scalars.size()) {
      case 0 -> types.getNoType(TypeKind.VOID);
      case 1 -> scalars.get(0).parameter().asType();
      default -> types.getArrayType(types.getPrimitiveType(TypeKind.DOUBLE));
    };
  }

  private static boolean isPaired(Rule.Kind kind, TypeMirror input) {
    return kind == Rule.Kind.JVP || input.getKind() == TypeKind.ARRAY;
  }

  private static boolean hasSeed(Rule.Kind kind, ExecutableElement target) {
    return kind == Rule.Kind.VJP && target.getReturnType().getKind() != TypeKind.VOID;
  }

  private static boolean isConstant(VariableElement parameter) {
    return Syntax.isAnnotated(parameter, "Constant");
  }

  private boolean hasDerivative(Rule.Kind kind, TypeMirror type) {
    return text(type).matches("(double|float)(\\[])*")
        || (kind == Rule.Kind.JVP && RuleRecords.of(type).isPresent());
  }

  private boolean isSame(TypeMirror a, TypeMirror b) {
    return text(a).equals(text(b));
  }

  private String text(TypeMirror type) {
    return Facts.typeName(types.erasure(type));
  }

  private static Mismatch badSignature(String reason) {
    return new Mismatch(Message.RULE_SIGNATURE, reason);
  }
}
