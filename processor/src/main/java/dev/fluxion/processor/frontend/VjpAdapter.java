package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.rule.Ruled;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Describes a {@code @VjpRule} to the runtime, which calls it through a lambda. */
final class VjpAdapter {
  private static final ObjectType RULE =
      new ObjectType("dev.fluxion.runtime", List.of("RuleCall", "Rule"), List.of());

  private VjpAdapter() {}

  /**
   * Describes a rule.
   *
   * @param invocation the code that calls it
   * @param parameters the types of that code's operands
   */
  static Ruled.Vjp of(Rule rule, Template invocation, List<Type> parameters) {
    List<Template.Part> call = invocation.filled(
        position -> Template.parts(cast(parameters.get(position)), "arguments[" + position + "]"));
    List<Template.Part> lambda = rule.method().getReturnType().getKind() == TypeKind.VOID
        ? Template.parts("arguments -> { ", call, "; return null; }")
        : Template.parts("arguments -> ", call);
    boolean mayWait = rule.operands().stream()
        .allMatch(operand -> staysAsItIs(operand.parameter().asType()));
    return new Ruled.Vjp(
        Syntax.describe(rule.method()),
        rule.varies(),
        new Template.Cached("RULE", RULE, lambda),
        mayWait);
  }

  private static List<Template.Part> cast(Type type) {
    return type.equals(ObjectType.OBJECT) ? List.of() : Template.parts("(", type, ") ");
  }

  /** The runtime copies an array that is an argument. */
  private static boolean staysAsItIs(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY
        ? staysAsItIs(TypeMapper.component(type))
        : isImmutable(type, new HashSet<>());
  }

  private static boolean isImmutable(TypeMirror type, Set<Element> seen) {
    if (type.getKind() != TypeKind.DECLARED) {
      return type.getKind().isPrimitive();
    }
    TypeElement element = (TypeElement) ((DeclaredType) type).asElement();
    String name = element.getQualifiedName().toString();
    if (Facts.isJdk(name)) {
      return name.matches("java\\.lang\\.(String|Double|Float|Long|Integer|Boolean|Character)");
    }
    String superclass = element.getSuperclass().toString();
    return !seen.add(element)
        || (element.getModifiers().contains(Modifier.FINAL)
            && (element.getNestingKind() == NestingKind.TOP_LEVEL || Syntax.isStatic(element))
            && superclass.matches("java\\.lang\\.(Object|Record|Enum<.*)")
            && Syntax.instanceFields(element).stream()
                .allMatch(field -> field.getModifiers().contains(Modifier.FINAL)
                    && isImmutable(field.asType(), seen)));
  }
}
