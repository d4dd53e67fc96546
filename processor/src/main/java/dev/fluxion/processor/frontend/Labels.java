package dev.fluxion.processor.frontend;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.stream.Stream;

/** Traces the tests that the labels of a {@code switch} stand for. */
final class Labels {
  private final MethodTrace trace;

  Labels(MethodTrace trace) {
    this.trace = trace;
  }

  /** Whether a switch has patterns or {@code null}, which make it exhaustive. */
  static boolean areEnhanced(List<? extends CaseTree> cases) {
    return acceptNull(cases) || cases.stream().anyMatch(tree -> !patterns(tree).isEmpty());
  }

  static boolean acceptNull(List<? extends CaseTree> cases) {
    return cases.stream()
        .flatMap(tree -> tree.getExpressions().stream())
        .anyMatch(label -> label.getKind() == Tree.Kind.NULL_LITERAL);
  }

  /** Whether a switch uses the patterns of Java 17's preview, or Java 25's on primitives. */
  boolean arePreview(ExpressionTree selector, List<? extends CaseTree> cases) {
    Type type = trace.typeOf(selector);
    boolean wide = Scalar.unboxed(type)
        .filter(scalar -> scalar.isFloating() || scalar == Scalar.LONG || scalar == Scalar.BOOLEAN)
        .isPresent();
    return cases.stream()
        .anyMatch(tree -> (wide && !tree.getExpressions().isEmpty())
            || Syntax.children(tree).stream().anyMatch(child -> child instanceof PatternTree)
            || patterns(tree).stream()
                .anyMatch(p -> type instanceof Scalar || trace.typeOf(p) instanceof Scalar));
  }

  static boolean isDefault(CaseTree tree) {
    return (tree.getExpressions().isEmpty() && patterns(tree).isEmpty())
        || Syntax.children(tree).stream().anyMatch(label -> is(label, "DEFAULT_CASE_LABEL"));
  }

  private static List<Tree> patterns(CaseTree tree) {
    return Syntax.children(tree).stream()
        .flatMap(label ->
            is(label, "PATTERN_CASE_LABEL") ? Syntax.children(label).stream() : Stream.of(label))
        .filter(label -> label instanceof PatternTree)
        .toList();
  }

  private static boolean is(Tree tree, String kind) {
    return tree.getKind().name().equals(kind);
  }

  /** Whether any of some cases matches. The first that does binds its patterns' variables. */
  Value match(Value selector, List<CaseTree> cases) {
    if (cases.stream().allMatch(tree -> patterns(tree).isEmpty())) {
      return cases.stream()
          .flatMap(tree -> tree.getExpressions().stream())
          .map(label -> isConstant(selector, label))
          .reduce((left, right) -> trace.builder.apply(Primitive.OR, left, right))
          .orElse(Value.FALSE);
    }
    CaseTree first = cases.get(0);
    return trace.choose(
        first,
        patterns(first).isEmpty() ? match(selector, List.of(first)) : guarded(selector, first),
        () -> Value.TRUE,
        () -> match(selector, Lists.from(cases, 1)));
  }

  private Value guarded(Value selector, CaseTree tree) {
    Value matches = anyPattern(selector, patterns(tree));
    // The guard is the one expression of a case with patterns that is not its body.
    return Syntax.children(tree).stream()
        .filter(child -> child instanceof ExpressionTree && !child.equals(tree.getBody()))
        .findFirst()
        .map(guard -> trace.choose(
            tree,
            matches,
            () -> trace.expressions.condition((ExpressionTree) guard),
            () -> Value.FALSE))
        .orElse(matches);
  }

  private Value anyPattern(Value selector, List<Tree> patterns) {
    Value matches = trace.patterns.match(selector, patterns.get(0));
    return patterns.size() == 1
        ? matches
        : trace.choose(
            patterns.get(0),
            matches,
            () -> Value.TRUE,
            () -> anyPattern(selector, Lists.from(patterns, 1)));
  }

  private Value isConstant(Value selector, ExpressionTree label) {
    if (selector.type() == Scalar.INT) {
      return trace.builder.compare(
          Primitive.EQUAL, selector, trace.expressions.trace(label, Scalar.INT));
    }
    Value constant = trace.expressions.trace(label);
    if (constant.type() instanceof Scalar) {
      constant = trace.conversions.coerce(constant, selector.type());
    } else if (constant.isNull() || !selector.type().equals(ObjectType.STRING)) {
      return trace.builder.compare(Primitive.EQUAL, selector, constant);
    }
    Template code = Template.call(Template.TIGHT, "equals", 1, 2);
    Conduct conduct = Conduct.of(Conduct.Trait.REPEATABLE);
    return trace.foreign(code, conduct, "a switch", Scalar.BOOLEAN, List.of(constant, selector));
  }
}
