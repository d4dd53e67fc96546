package dev.fluxion.processor.frontend;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the arrays that source may keep or change, as opposed to only reading their numbers. */
final class ArrayExposure {
  private final Javac javac;
  private final JdkConducts jdk;
  private final Map<Tree, Set<Element>> known = new HashMap<>();
  private final Set<Tree> open = new HashSet<>();

  ArrayExposure(Javac javac, JdkConducts jdk) {
    this.javac = javac;
    this.jdk = jdk;
  }

  /** The variables that a tree uses for more than reading their lengths and their numbers. */
  Set<Element> within(Tree root) {
    if (!known.containsKey(root)) {
      open.add(root);
      known.put(root, scan(root));
      open.remove(root);
    }
    return Maps.get(known, root);
  }

  private Set<Element> scan(Tree root) {
    Set<Tree> onlyRead = new HashSet<>();
    Set<Tree> assigned = new HashSet<>();
    Set<Element> exposed = new HashSet<>();
    Syntax.forEach(root, tree -> {
      Syntax.assignedBy(tree).ifPresent(assigned::add);
      if (tree instanceof ArrayAccessTree access && !assigned.contains(tree)) {
        if (onlyRead.contains(tree) || isNumber(javac.typeOf(tree))) {
          onlyRead.add(access.getExpression());
        }
      } else if (tree instanceof EnhancedForLoopTree loop
          && javac
              .findElement(loop.getVariable())
              .filter(v -> isNumber(v.asType()))
              .isPresent()) {
        onlyRead.add(loop.getExpression());
      } else if (tree instanceof MemberSelectTree select
          && select.getIdentifier().contentEquals("length")) {
        onlyRead.add(select.getExpression());
      } else if (tree instanceof ExpressionStatementTree statement
          && statement.getExpression() instanceof MethodInvocationTree call
          && javac
              .findElement(call.getMethodSelect())
              .filter(Syntax::isNullCheck)
              .isPresent()) {
        onlyRead.addAll(call.getArguments());
      } else if (tree instanceof MethodInvocationTree call) {
        onlyRead.addAll(onlyReadBy(call));
      }
      if (Syntax.isName(tree) && !onlyRead.contains(tree)) {
        javac.findElement(tree).ifPresent(exposed::add);
      }
    });
    return exposed;
  }

  private List<Tree> onlyReadBy(MethodInvocationTree call) {
    if (!(javac.findElement(call.getMethodSelect()).orElse(null)
        instanceof ExecutableElement method)) {
      return List.of();
    }
    List<Tree> operands = javac.operandsOf(call);
    if (operands.stream().map(javac::typeOf).anyMatch(Objects::isNull)
        || operands.stream().noneMatch(operand -> holdsNumbers(javac.typeOf(operand)))) {
      return List.of();
    }
    if (!jdk.declares(method)) {
      return Lists.at(operands, onlyReadBySource(call)::contains);
    }
    return JdkConducts.onlyReadsArrays(method)
        ? Lists.filter(operands, operand -> holdsNumbers(javac.typeOf(operand)))
        : List.of();
  }

  /** The positions among a call's operands of the arrays that a method in sight only reads. */
  private Set<Integer> onlyReadBySource(Tree call) {
    ExecutableElement method = javac.calleeOf(call);
    Optional<Tree> body = javac.onlyBodyOf(method).filter(tree -> !open.contains(tree));
    if (body.isEmpty() || method.isVarArgs()) {
      return Set.of();
    }
    Set<Element> exposed = within(body.get());
    List<? extends VariableElement> parameters = method.getParameters();
    int first = javac.operandsOf(call).size() - parameters.size();
    return IntStream.range(0, parameters.size())
        .filter(i -> !exposed.contains(parameters.get(i)))
        .mapToObj(i -> first + i)
        .collect(Collectors.toSet());
  }

  private static boolean isNumber(@Nullable TypeMirror type) {
    return type != null && type.getKind().isPrimitive();
  }

  /** Whether a type is an array of numbers, of any rank. */
  static boolean holdsNumbers(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY
        && (isNumber(TypeMapper.component(type)) || holdsNumbers(TypeMapper.component(type)));
  }
}
