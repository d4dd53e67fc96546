package dev.fluxion.processor.frontend;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Bindings;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** The state of tracing one method, shared by the tracers for each kind of syntax. */
final class MethodTrace {
  final Tracer tracer;
  final Javac javac;
  final TypeMapper types;
  final ExecutableElement method;
  final MethodTree tree;
  final SourceFile source;
  final Jumps jumps;
  final Builder builder;
  final Bindings<Slot> bindings = new Bindings<>(Slot::name);

  final Conversions conversions = new Conversions(this);
  final Statements statements = new Statements(this);
  final Loops loops = new Loops(this);
  final Switches switches = new Switches(this);
  final Expressions expressions = new Expressions(this);
  final Operators operators = new Operators(this);
  final Patterns patterns = new Patterns(this);
  final Places places = new Places(this);
  final ArrayCode arrays = new ArrayCode(this);
  final Calls calls = new Calls(this);
  final Excerpts excerpts = new Excerpts(this);

  /** The errors that leave the rest of the method worth checking. */
  final List<Problem> problems = new ArrayList<>();

  private final Set<ExecutableElement> callees = new LinkedHashSet<>();
  private Origin.Line line;

  record Result(Procedure procedure, Set<ExecutableElement> callees, List<Problem> problems) {}

  MethodTrace(Tracer tracer, ExecutableElement method) {
    this.tracer = tracer;
    this.method = method;
    javac = tracer.javac;
    types = tracer.types;
    TreePath path = javac.declaration(method).orElseThrow();
    tree = (MethodTree) path.getLeaf();
    source = javac.source(path);
    Refusal.throwIfAny(javac.errorIn(source, tree).stream().toList());
    jumps = new Jumps(tree);
    line = source.lineOf(tree);
    builder = new Builder(source.origin(tree, line), Role.PRIMAL);
  }

  Result trace() {
    Origin origin = builder.origin();
    List<Value> parameters = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      Value value = Value.named(types.map(parameter.asType()), Syntax.name(parameter));
      parameters.add(value);
      bindings.set(new Slot.Local(parameter), value);
    }
    Region body = builder.region(() -> {
      if (method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
        obstacle("the lock of a synchronized method");
      }
      new StaticBlocks(this).run();
      statements.trace(tree.getBody());
      return outcomeType(tree).map(type -> outcome(tree, type)).stream().toList();
    });
    Template original = calls.invocationOfTraced(method);
    return new Result(
        new Procedure(tracer.idOf(method), parameters, body, origin, original, false),
        callees,
        problems);
  }

  /** Notes that this method calls another whose body will be traced. */
  Control.Call callOf(ExecutableElement callee) {
    callees.add(callee);
    return new Control.Call(tracer.idOf(callee));
  }

  /** Attributes the nodes that follow to a tree of the current statement. */
  void at(Tree site) {
    builder.at(source.origin(site, line));
  }

  /** Runs an action with a tree as the current statement. */
  void within(Tree statement, Runnable action) {
    Origin.Line outer = line;
    Origin outerOrigin = builder.origin();
    line = source.lineOf(statement);
    at(statement);
    action.run();
    line = outer;
    builder.at(outerOrigin);
  }

  /** A name that appears nowhere in the method's source. */
  String unusedName(String wanted) {
    String text = source.text().substring(source.start(tree), source.end(tree));
    String name = wanted;
    while (text.contains(name)) {
      name += "_";
    }
    return name;
  }

  Type typeOf(Tree expression) {
    return types.map(javac.typeOf(expression));
  }

  Value read(VariableElement variable) {
    return bindings.get(new Slot.Local(variable), types.map(variable.asType()));
  }

  /** Converts a value to a variable's type and assigns it. */
  Value assign(VariableElement variable, Value value) {
    Value converted = conversions.coerce(value, types.map(variable.asType()));
    bindings.set(new Slot.Local(variable), converted.suggestName(Syntax.name(variable)));
    return converted;
  }

  /** The type of the value that a jump to this target carries, if it carries one. */
  Optional<Type> outcomeType(Tree target) {
    if (target instanceof MethodTree) {
      return Optional.ofNullable(types.mapResult(method.getReturnType()));
    }
    return target instanceof SwitchExpressionTree ? Optional.of(typeOf(target)) : Optional.empty();
  }

  Value outcome(Tree target, Type type) {
    return bindings.get(new Slot.Outcome(target), type);
  }

  void branch(Value condition, Runnable then, Runnable otherwise) {
    bindings.branch(builder, condition, then, otherwise);
  }

  /** A branch whose arms each give a value, and may assign variables on the way. */
  Value choose(Tree key, Value condition, Supplier<Value> then, Supplier<Value> otherwise) {
    Slot slot = new Slot.Choice(key);
    branch(
        condition, () -> bindings.set(slot, then.get()), () -> bindings.set(slot, otherwise.get()));
    Value chosen = bindings.find(slot).orElseThrow();
    bindings.remove(slot);
    return chosen;
  }

  Value foreign(
      Template code, Conduct conduct, String description, Type type, List<Value> operands) {
    return builder.value(new Foreign(code, conduct, description), type, operands);
  }

  /** Marks the method as one that generated code can call, but cannot hold a copy of. */
  void obstacle(String what) {
    Template code = Template.of(Template.Form.STATEMENT, new Template.Obstacle(what));
    builder.effect(new Foreign(code, Conduct.PURE, what));
  }

  /** Throws a new exception of a class in {@code java.lang}. */
  void throwNew(String className, List<Value> arguments) {
    Type type = ObjectType.of("java.lang", className);
    Template code =
        Template.of(Template.Form.STATEMENT, "new ", type, Calls.argumentList(0, arguments.size()));
    builder.effect(Control.THROW, foreign(code, Conduct.PURE, "new " + className, type, arguments));
  }
}
