package dev.fluxion.processor.frontend;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/**
 * Traces the making of one object, with the whole chain of its constructors in line. The object comes
 * into being where the chain reaches a compiled class, and each field is set as the source says.
 */
final class Construction {
  private final Tracer tracer;
  private final Builder builder;
  private final TypeElement type;
  private final Map<VariableElement, Value> captured;

  /** The outer instances and captured variables, which javac sets before any constructor's body runs. */
  private final Map<Field, Value> hidden = new LinkedHashMap<>();

  /** An array of one element for each field that is assigned before {@code super(...)}, when there is no object yet. */
  private final Map<VariableElement, Value> early = new LinkedHashMap<>();

  private @Nullable Value self;

  Construction(
      Tracer tracer, Builder builder, TypeElement type, Map<VariableElement, Value> captured) {
    this.tracer = tracer;
    this.builder = builder;
    this.type = type;
    this.captured = captured;
  }

  /** Runs a constructor on its outer instance, if it has one, and its arguments, and gives the object. */
  Value run(ExecutableElement constructor, List<Value> operands) {
    trace(constructor, operands);
    return Objects.requireNonNull(self);
  }

  /** Traces a constructor's body, and gives the state at its end. */
  MethodTrace trace(ExecutableElement constructor, List<Value> operands) {
    TypeElement owner = Syntax.owner(constructor);
    MethodTrace trace = start(tracer.callees.bodyOf(constructor));
    StaticBlocks.run(trace);
    int first = operands.size() - constructor.getParameters().size();
    if (first > 0) {
      trace.receivers.bind(Syntax.enclosingClass(owner).orElseThrow(), operands.get(0));
      hidden.put(
          tracer.fields.outer(owner), trace.receivers.innermost().orElseThrow().value());
    }
    tracer
        .captures
        .of(owner)
        .forEach(
            variable -> hidden.put(tracer.fields.captured(owner, variable), trace.read(variable)));
    Lists.forEachPair(constructor.getParameters(), Lists.from(operands, first), trace::assign);
    BlockTree body = tracer.callees.compiling(constructor).getBody();
    if (type.getKind() != ElementKind.RECORD) {
      body.getStatements().stream()
          .takeWhile(statement -> !callsSuper(statement) && !calls(statement, "this"))
          .forEach(statement -> Syntax.forEach(statement, tree -> noteEarlyField(owner, tree)));
    }
    trace.run(body);
    return trace;
  }

  private void noteEarlyField(TypeElement owner, Tree tree) {
    Syntax.assignedBy(tree)
        .filter(Places::isOnThis)
        .flatMap(tracer.javac::fieldNamedBy)
        .filter(field -> !Syntax.isStatic(field) && Syntax.owner(field).equals(owner))
        .ifPresent(field -> early.computeIfAbsent(field, unused -> {
          Type held = tracer.types.erasure(field.asType());
          return builder
              .value(Memory.LITERAL, new ArrayType(held), Value.zero(held))
              .suggestName(Syntax.name(field) + "Cell");
        }));
  }

  /** The array that stands for a field while there is no object. */
  Optional<Value> earlyCell(VariableElement field) {
    return self == null ? Optional.ofNullable(early.get(field)) : Optional.empty();
  }

  private MethodTrace start(MethodTrace.Body body) {
    MethodTrace trace = new MethodTrace(tracer, body, builder);
    trace.partOf(this);
    captured.forEach(trace::assign);
    return trace;
  }

  /** Traces a call of {@code this(...)} or {@code super(...)}. */
  void delegate(MethodTrace trace, MethodInvocationTree call) {
    ExecutableElement next = tracer.javac.calleeOf(call);
    TypeElement owner = Syntax.owner(next);
    boolean isSuper = !owner.equals(trace.owner);
    if (isSuper && type.getKind() == ElementKind.RECORD) {
      return;
    }
    List<Value> operands = new ArrayList<>();
    if (call.getMethodSelect() instanceof MemberSelectTree qualified) {
      operands.add(trace.expressions.trace(qualified.getExpression()));
      builder.effect(ObjectOp.REQUIRE_NON_NULL, operands.get(0));
    } else {
      trace.receivers.outerFor(owner).ifPresent(operands::add);
    }
    operands.addAll(trace.calls.arguments(next, call.getArguments()));
    trace.at(call);
    if (type.getKind() == ElementKind.RECORD) {
      self = trace.invoker.invoke(CallSite.of(next), operands).get(0);
    } else if (tracer.javac.isInSight(owner)) {
      trace(next, operands);
    } else {
      allocate(trace, next, operands);
    }
    trace.receivers.bind(trace.owner, Objects.requireNonNull(self));
    if (isSuper) {
      initialisers(tracer.javac, trace.owner).forEach(member -> initialise(trace, member));
    }
  }

  private void allocate(MethodTrace trace, ExecutableElement inherited, List<Value> operands) {
    Template.Bridge allocator = tracer.bridges.allocator(type, inherited);
    Template code = Template.of(
        Template.Form.STATEMENT, allocator, Invocations.argumentList(0, operands.size()));
    ClassInfo info = tracer.classes.infoOf(type);
    early.forEach(
        (field, cell) -> hidden.put(tracer.fields.of(field), builder.load(cell, Value.integer(0))));
    if (!hidden.isEmpty() && callsOverride(inherited, info)) {
      throw new Untraceable("an override that " + Syntax.describe(inherited)
          + " calls, in an inner class or one that sets fields before super,");
    }
    Value made = builder.value(
        new ObjectOp.New(info, List.of(), code),
        info.type(),
        trace.conversions.coerce(operands, allocator.parameters()));
    hidden.forEach((field, value) -> builder.effect(
        new ObjectOp.Put(field),
        trace.conversions.coerce(made, Objects.requireNonNull(field.holder())),
        value));
    if (info.kind() == ClassInfo.Kind.EXTENSION && !info.callbacks().get().isEmpty()) {
      // The compiled constructor may hand its arguments to overriding methods.
      Template mark = Template.call(ObjectType.runtime("Classes"), "constructed", 0, 2);
      for (Value argument : Lists.filter(operands, operand -> !operand.isConstant())) {
        builder.effect(new Foreign(mark, Conduct.PURE, Syntax.describe(inherited)), made, argument);
      }
    }
    self = made;
  }

  /** Such an override would run before the object has the fields that javac sets first. */
  private static boolean callsOverride(ExecutableElement inherited, ClassInfo info) {
    boolean copies = inherited.getParameters().stream()
        .anyMatch(parameter ->
            parameter.asType().toString().matches("java\\.util\\.\\w*(Collection|Map|Set)<.*"));
    String called =
        copies ? ".*\\.(add|put)(All)?" : "Random\\.setSeed|Throwable\\.fillInStackTrace";
    return info.kind() == ClassInfo.Kind.EXTENSION
        && info.callbacks().get().stream().anyMatch(method -> method.toString().matches(called));
  }

  private void initialise(MethodTrace constructor, Tree member) {
    if (tracer.javac.errors.in(constructor.source, member).isPresent()) {
      throw new Untraceable("code that does not compile yet");
    }
    MethodTrace trace = start(new MethodTrace.Body(
        constructor.owner, constructor.name, constructor.source, member, List.of()));
    trace.receivers.bind(constructor.owner, Objects.requireNonNull(self));
    trace.run((StatementTree) member);
  }

  /** The blocks and the declarations with values that every constructor of a class runs. */
  static List<? extends Tree> initialisers(Javac javac, TypeElement type) {
    return Lists.filter(
        javac.trees.getTree(type).getMembers(),
        member -> (member instanceof BlockTree block && !block.isStatic())
            || (member instanceof VariableTree field
                && field.getInitializer() != null
                && !Syntax.isStatic(javac.elementOf(field))));
  }

  static boolean callsSuper(StatementTree statement) {
    return calls(statement, "super");
  }

  private static boolean calls(StatementTree statement, String keyword) {
    return statement instanceof ExpressionStatementTree step
        && step.getExpression() instanceof MethodInvocationTree call
        && Syntax.isKeyword(call.getMethodSelect(), keyword);
  }
}
