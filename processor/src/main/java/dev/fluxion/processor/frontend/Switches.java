package dev.fluxion.processor.frontend;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Traces {@code switch} statements and expressions as branches. */
final class Switches {
  private final MethodTrace trace;
  private final Labels labels;

  Switches(MethodTrace trace) {
    this.trace = trace;
    labels = new Labels(trace);
  }

  /** Labels that share their code. */
  private record Group(List<CaseTree> cases) {
    CaseTree code() {
      return cases.get(cases.size() - 1);
    }

    boolean isDefault() {
      return cases.stream().anyMatch(Labels::isDefault);
    }
  }

  void statement(SwitchTree tree) {
    trace(tree, tree.getExpression(), tree.getCases());
  }

  Value expression(SwitchExpressionTree tree) {

    trace(tree, tree.getExpression(), tree.getCases());
    Value outcome = trace.outcome(tree, trace.typeOf(tree));
    trace.bindings.remove(new Slot.Outcome(tree));
    return outcome;
  }

  private void trace(Tree tree, ExpressionTree selectorTree, List<? extends CaseTree> cases) {
    if (labels.arePreview(selectorTree, cases)) {
      throw new Untraceable("a switch with preview features");
    }
    Value selector = selector(selectorTree, cases);
    List<Group> groups = groups(cases);
    List<StatementTree> statements = new ArrayList<>();
    cases.forEach(code -> statements.addAll(statements(code)));
    boolean fallsThrough =
        groups.stream().limit(Math.max(0, groups.size() - 1)).anyMatch(this::fallsThrough);
    Runnable unmatched = () -> unmatched(tree, cases);
    if (fallsThrough) {
      cascade(tree, selector, groups, unmatched);
    } else {
      chain(
          selector,
          Lists.filter(groups, group -> !group.isDefault()),
          group -> run(tree, group),
          () -> groups.stream()
              .filter(Group::isDefault)
              .findFirst()
              .ifPresentOrElse(group -> run(tree, group), unmatched));
    }
    trace.statements.release(statements);
    trace.bindings.remove(new Slot.Jump(tree, false));
  }

  private Value selector(ExpressionTree tree, List<? extends CaseTree> cases) {
    Value selector = trace.expressions.trace(tree);
    if (Scalar.unboxed(selector.type()).isPresent() && !Labels.areEnhanced(cases)) {
      return trace.conversions.coerce(selector, Scalar.INT);
    }
    if (!Labels.acceptNull(cases)) {
      trace.builder.effect(ObjectOp.REQUIRE_NON_NULL, selector);
    }
    return selector;
  }

  private static List<Group> groups(List<? extends CaseTree> cases) {
    List<Group> groups = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < cases.size(); i++) {
      CaseTree tree = cases.get(i);
      if (isRule(tree) || !tree.getStatements().isEmpty() || i == cases.size() - 1) {
        groups.add(new Group(List.copyOf(cases.subList(first, i + 1))));
        first = i + 1;
      }
    }
    return groups;
  }

  private static boolean isRule(CaseTree tree) {
    return tree.getCaseKind() == CaseTree.CaseKind.RULE;
  }

  private static List<? extends StatementTree> statements(CaseTree tree) {
    return isRule(tree) ? List.of() : tree.getStatements();
  }

  private boolean fallsThrough(Group group) {
    List<? extends StatementTree> statements = statements(group.code());
    return !statements.isEmpty()
        && !trace.jumps.neverCompletes(statements.get(statements.size() - 1));
  }

  /** Tests the groups in turn, and acts on the first that matches. */
  private void chain(Value selector, List<Group> groups, Consumer<Group> action, Runnable none) {
    if (groups.isEmpty()) {
      none.run();
      return;
    }
    Group first = groups.get(0);
    trace.branch(
        labels.match(selector, first.cases()),
        () -> action.accept(first),
        () -> chain(selector, Lists.from(groups, 1), action, none));
  }

  /** Finds the group to enter, then runs it and each later one until something jumps. */
  private void cascade(Tree tree, Value selector, List<Group> groups, Runnable unmatched) {
    Slot slot = new Slot.Choice(tree);
    Consumer<Group> enter = group -> trace.bindings.set(slot, Value.integer(groups.indexOf(group)));
    trace.bindings.set(slot, Value.integer(groups.size()));
    chain(
        selector,
        Lists.filter(groups, group -> !group.isDefault()),
        enter,
        () ->
            groups.stream().filter(Group::isDefault).findFirst().ifPresentOrElse(enter, unmatched));
    Value entry = trace.bindings.get(slot, Scalar.INT).suggestName("entry");
    trace.bindings.remove(slot);

    Set<Slot.Jump> possible = new LinkedHashSet<>();
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      Value entered = trace.builder.compare(Primitive.LESS_EQUAL, entry, Value.integer(i));
      Value runs =
          trace.builder.apply(Primitive.AND, entered, trace.statements.noneTaken(possible));
      trace.branch(runs, () -> run(tree, group), () -> {});
      possible.addAll(trace.jumps.leaving(group.code()));
    }
  }

  private void run(Tree tree, Group group) {
    CaseTree code = group.code();
    if (!isRule(code)) {
      trace.statements.sequence(code.getStatements());
    } else if (code.getBody() instanceof StatementTree statement) {
      trace.statements.trace(statement);
    } else {
      trace.within(code, () -> trace.statements.setOutcome(tree, (ExpressionTree) code.getBody()));
    }
  }

  /** An exhaustive switch covers its classes as they were compiled, but they may change later. */
  private void unmatched(Tree tree, List<? extends CaseTree> cases) {
    // A library's source may be newer than the release that generated code is compiled for.
    if (Labels.areEnhanced(cases) && trace.javac.hostView.hasClass("java.lang.MatchException")) {
      Value noCause = Value.zero(ObjectType.of("java.lang", "Throwable"));
      trace.throwNew("MatchException", List.of(Value.zero(ObjectType.STRING), noCause));
    } else if (Labels.areEnhanced(cases) || tree instanceof SwitchExpressionTree) {
      trace.throwNew("IncompatibleClassChangeError", List.of());
    }
  }
}
