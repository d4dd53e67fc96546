package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a function's roots as statements, and its yields as assignments. */
final class Sequencer {
  private static final Expression TRUE = new Expression.Literal(Value.TRUE);

  private final Forest forest;
  private final Variables variables;
  private final Places places;
  private final Set<Value> made;

  Sequencer(Forest forest, Variables variables, Places places, Set<Value> made) {
    this.places = places;
    this.made = made;
    this.forest = forest;
    this.variables = variables;
  }

  List<Statement> body(Procedure procedure, boolean isEntry) {
    List<Statement> statements = block(procedure.body(), null);
    List<Value> results = procedure.body().yields();
    if (Statement.completes(statements) && (isEntry || !results.isEmpty())) {
      int returned = isEntry ? results.size() : 1;
      Lists.from(results, returned).forEach(extra -> statements.add(push(extra, false)));
      statements.add(
          new Statement.Return(Lists.map(results.subList(0, returned), this::expression)));
    }
    return statements;
  }

  /** Puts each run of derivative code under a quote, unless its line is the one just quoted. */
  private List<Statement> block(Region region, Origin.@Nullable Line alreadyQuoted) {
    List<Statement> statements = new ArrayList<>();
    List<Node> roots = forest.roots(region);
    Origin.Line quoted = alreadyQuoted;
    for (int i = 0; i < roots.size() && Statement.completes(statements); i++) {
      Node node = roots.get(i);
      Origin.Line line = node.origin().line();
      boolean startsRun = i == 0
          || endsRun(roots.get(i - 1))
          || !roots.get(i - 1).origin().line().equals(line);
      if (startsRun && !line.equals(quoted) && isDerivativeRun(roots, i)) {
        statements.add(new Statement.Quote(line));
        quoted = line;
      }
      int before = statements.size();
      add(node, quoted, statements);
      places.note(node, statements.subList(before, statements.size()));
    }
    return statements;
  }

  private static boolean endsRun(Node node) {
    return node.isTape() || (node.isLoop() && node.role() != Role.LINEAR);
  }

  private static boolean isDerivativeRun(List<Node> roots, int start) {
    Origin.Line line = roots.get(start).origin().line();
    return Lists.from(roots, start).stream()
        .takeWhile(node -> node.origin().line().equals(line) && !endsRun(node))
        .anyMatch(Sequencer::isDerivative);
  }

  /** A partial derivative is the adjoint itself where the seed is one. */
  private static boolean isDerivative(Node node) {
    return node.role() == Role.LINEAR
        || (node.role() == Role.DERIVED && node.isPure() && node.result().type().isFloating());
  }

  private void add(Node node, Origin.@Nullable Line quoted, List<Statement> statements) {
    if (node.isLoop()) {
      loop(new Loop(node), quoted, statements);
    } else if (node.op() instanceof Control.Choice && !forest.isConditional(node)) {
      List<List<Statement>> arms =
          Lists.map(node.regions(), arm -> blockInto(arm, node.results(), quoted));
      if (node.is(Control.IF)) {
        statements.add(new Statement.Branch(expression(node.operand(0)), arms.get(0), arms.get(1)));
      } else if (node.is(Control.LOCK)) {
        statements.add(new Statement.Locked(expression(node.operand(0)), arms.get(0)));
      } else {
        statements.add(new Statement.Attempt(arms.get(0), arms.get(1)));
      }
    } else if (node.is(Control.THROW)) {
      statements.add(new Statement.Throw(expression(node.operand(0))));
    } else if (node.op() instanceof Op.Save) {
      node.operands().forEach(value -> statements.add(push(value, made.contains(value))));
    } else if (node.op() instanceof Op.Restore) {
      pop(node.results(), statements);
    } else if (node.op() instanceof Control.Fork) {
      List<Expression> operands =
          Lists.map(node.operands(), value -> unchanging(value, statements));
      statements.add(new Statement.Evaluate(new Expression.Apply(node.op(), null, operands)));
    } else if (node.results().isEmpty() || (!forest.isUsed(node.result()) && mayStandAlone(node))) {
      statements.add(new Statement.Evaluate(expression(node)));
      pop(node.results().stream().skip(1).toList(), statements);
    } else {
      statements.add(new Statement.Assign(variables.of(node.result()), expression(node)));
      pop(Lists.from(node.results(), 1), statements);
    }
  }

  /** Whether Java accepts a node's expression as a statement. */
  private static boolean mayStandAlone(Node node) {
    return node.is(Library.REQUIRE_ROOM)
        || node.op() instanceof Control.Call
        || (node.op() instanceof Routine && !node.is(Routine.FIND))
        || node.is(Control.CAUGHT)
        || (node.op() instanceof Steering steering && steering.hasEffect())
        || (node.op() instanceof Foreign foreign
            && foreign.code().form() == Template.Form.STATEMENT);
  }

  private void loop(Loop loop, Origin.@Nullable Line quoted, List<Statement> statements) {
    assignAtOnce(loop.carried(), loop.initial(), statements);
    List<Statement> body = blockInto(loop.body(), loop.carried(), quoted);
    if (loop.isCounted()) {
      statements.add(new Statement.Count(
          variables.of(loop.index()),
          expression(loop.from()),
          expression(loop.to()),
          loop.step(),
          body));
      return;
    }
    List<Statement> test = block(loop.test(), quoted);
    Expression condition = expression(loop.test().yields().get(0));
    if (test.isEmpty() && !condition.equals(new Expression.Literal(Value.FALSE))) {
      statements.add(new Statement.Repeat(condition, body));
      return;
    }
    if (Statement.completes(test)) {
      test.add(new Statement.BreakUnless(condition));
      test.addAll(body);
    }
    statements.add(new Statement.Repeat(TRUE, test));
  }

  private List<Statement> blockInto(
      Region region, List<Value> targets, Origin.@Nullable Line quoted) {
    List<Statement> statements = block(region, quoted);
    if (Statement.completes(statements)) {
      assignAtOnce(targets, region.yields(), statements);
    }
    return statements;
  }

  /** Orders copies so that none overwrites what another reads, and breaks cycles with a spare. */
  private void assignAtOnce(List<Value> targets, List<Value> sources, List<Statement> statements) {
    Map<Variable, Expression> copies = new LinkedHashMap<>();
    Lists.forEachPair(
        targets, sources, (target, source) -> copies.put(variables.of(target), expression(source)));
    copies.entrySet().removeIf(copy -> copy.getValue().equals(new Expression.Read(copy.getKey())));
    while (!copies.isEmpty()) {
      Set<Expression> needed = new HashSet<>(copies.values());
      List<Variable> free =
          Lists.filter(copies.keySet(), target -> !needed.contains(new Expression.Read(target)));
      for (Variable target : free) {
        statements.add(new Statement.Assign(target, Maps.get(copies, target)));
        copies.remove(target);
      }
      if (free.isEmpty()) {
        Expression blocked = new Expression.Read(copies.keySet().iterator().next());
        Expression spare = copy(copies.keySet().iterator().next(), "spare", statements);
        copies.replaceAll((target, source) -> source.equals(blocked) ? spare : source);
      }
    }
  }

  /** A lambda can only capture a variable that is assigned once. */
  private Expression unchanging(Value value, List<Statement> statements) {
    return value.isConstant() || variables.of(value).isAssignedOnce()
        ? expression(value)
        : copy(variables.of(value), value.name(), statements);
  }

  private static Expression copy(Variable variable, String name, List<Statement> statements) {
    Variable copy = new Variable(variable.type(), name, true);
    statements.add(new Statement.Assign(copy, new Expression.Read(variable)));
    return new Expression.Read(copy);
  }

  private Statement push(Value value, boolean isMade) {
    return new Statement.Push(value.type(), expression(value), isMade);
  }

  private void pop(List<Value> values, List<Statement> statements) {
    for (Value value : Lists.reversed(values)) {
      statements.add(new Statement.Assign(variables.of(value), new Expression.Pop(value.type())));
    }
  }

  private Expression expression(Value value) {
    if (value.isConstant()) {
      return new Expression.Literal(value);
    }
    return forest
        .foldedDefinition(value)
        .map(this::expression)
        .orElseGet(() -> new Expression.Read(variables.of(value)));
  }

  private Expression expression(Node node) {
    List<Value> operands = Lists.concat(
        node.operands(), Lists.map(node.regions(), arm -> arm.yields().get(0)));
    return new Expression.Apply(
        node.is(Control.IF) ? Primitive.SELECT : node.op(),
        node.results().isEmpty() ? null : node.result().type(),
        Lists.map(operands, this::expression));
  }
}
