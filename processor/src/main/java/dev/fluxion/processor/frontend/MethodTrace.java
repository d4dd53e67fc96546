package dev.fluxion.processor.frontend;

import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Bindings;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The state of tracing one body, shared by the tracers for each kind of syntax. */
final class MethodTrace {
  final Tracer tracer;
  final Javac javac;
  final TypeMapper types;
  final TypeElement owner;
  final String name;
  final SourceFile source;
  final Jumps jumps;
  final Builder builder;
  final Invoker invoker;
  final Conversions conversions;
  final Receivers receivers;
  final Bindings<Slot> bindings = new Bindings<>(Slot::name);
  final Statements statements = new Statements(this);
  final Loops loops = new Loops(this);
  final Switches switches = new Switches(this);
  final Attempts attempts = new Attempts(this);
  final Expressions expressions = new Expressions(this);
  final Operators operators = new Operators(this);
  final Patterns patterns = new Patterns(this);
  final Places places = new Places(this);
  final ArrayCode arrays = new ArrayCode(this);
  final Calls calls = new Calls(this);

  private final Body body;
  private @Nullable Construction construction;
  private Origin.Line line;

  /**
   * A method, a lambda or an initialiser.
   *
   * @param owner the class that it stands in
   * @param name the method that it stands in, which its lambdas are named after
   * @param results the type that it returns, unless that is {@code void}
   */
  record Body(TypeElement owner, String name, SourceFile source, Tree root, List<Type> results) {
    Origin origin() {
      return source.origin(root);
    }
  }

  MethodTrace(Tracer tracer, Body body, Builder builder) {
    this.tracer = tracer;
    this.body = body;
    this.builder = builder;
    javac = tracer.javac;
    types = tracer.types;
    owner = body.owner();
    name = body.name();
    source = body.source();
    jumps = new Jumps(body.root());
    line = source.lineOf(body.root());
    invoker = new Invoker(tracer, builder);
    conversions = invoker.conversions;
    receivers = new Receivers(this);
    tracer.classes.notice(owner);
  }

  /** Traces a block, with the parameters already assigned, and gives what it returns. */
  List<Value> run(StatementTree block) {
    if (Syntax.isWithinLocalClass(owner)) {
      receivers.bindCaptured(tracer.captures.within(body.root()));
    }
    statements.trace(block);
    return Lists.map(body.results(), type -> outcome(body.root(), type));
  }

  Tree root() {
    return body.root();
  }

  /** Makes this the trace of a constructor. */
  void partOf(Construction newConstruction) {
    construction = newConstruction;
  }

  Construction construction() {
    return Objects.requireNonNull(construction);
  }

  /** Whether a field is a component of the record under construction, which does not exist yet. */
  boolean isComponent(VariableElement field) {
    return construction != null
        && owner.getKind() == ElementKind.RECORD
        && receivers.innermost().isEmpty()
        && !Syntax.isStatic(field)
        && Syntax.owner(field).equals(owner);
  }

  /** The array that stands for a field of the object under construction, until that exists. */
  Optional<Value> earlyCell(VariableElement field) {
    return construction == null ? Optional.empty() : construction.earlyCell(field);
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

  Type typeOf(Tree expression) {
    return types.erasure(javac.typeOf(expression));
  }

  Value read(VariableElement variable) {
    Type type = types.erasure(variable.asType());
    return variable.getConstantValue() != null
        ? Value.constant(type, variable.getConstantValue())
        : bindings.get(new Slot.Local(variable), type);
  }

  /** Converts a value to a variable's type and assigns it. */
  Value assign(VariableElement variable, Value value) {
    Value converted = conversions.coerce(value, types.erasure(variable.asType()));
    bindings.set(new Slot.Local(variable), converted.suggestName(Syntax.name(variable)));
    attempts.noteAssignment(variable, converted);
    return converted;
  }

  /** The type of the value that a jump to this target carries, if it carries one. */
  Optional<Type> outcomeType(Tree target) {
    if (target.equals(body.root())) {
      return body.results().stream().findFirst();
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

  /** The {@code Class} of a type. */
  Value classLiteral(TypeMirror type) {
    Type erased = ObjectType.of("java.lang", "Class");
    Template code = Template.cast(erased, tracer.bridges.classObject(type));
    return foreign(
        code,
        Conduct.of(Conduct.Trait.REPEATABLE, Conduct.Trait.FINDS),
        "a class literal",
        erased,
        List.of());
  }

  /** Throws a new exception of a class in {@code java.lang}. */
  void throwNew(String className, List<Value> arguments) {
    Type type = ObjectType.of("java.lang", className);
    Template code = Template.of(
        Template.Form.STATEMENT, "new ", type, Invocations.argumentList(0, arguments.size()));
    builder.effect(Control.THROW, foreign(code, Conduct.PURE, "new " + className, type, arguments));
  }
}
