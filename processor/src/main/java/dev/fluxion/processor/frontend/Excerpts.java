package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;

/**
 * Traces the constructs that the graph has no form for, such as lambdas and {@code try}. Each
 * becomes a call of a generated method whose body is a copy of the source, and is passive.
 */
final class Excerpts {
  private static final Type OBJECTS = new ArrayType(ObjectType.OBJECT);

  private final MethodTrace trace;

  Excerpts(MethodTrace trace) {
    this.trace = trace;
  }

  /** An expression that assigns no outer variable, and whose code may run later. */
  Value closure(ExpressionTree tree, String description) {
    Usage usage = new Usage(trace.javac, tree);
    List<Template.Part> body = Template.parts("return ", copier(tree, usage).copy(), ";\n");
    return call(tree, usage, "closure", body, trace.typeOf(tree), description);
  }

  Value switchExpression(SwitchExpressionTree tree, String description) {
    Usage usage = new Usage(trace.javac, tree);
    Type type = trace.typeOf(tree);
    String name = trace.unusedName("value");
    List<Template.Part> body = Template.parts(
        type, " " + name + " = ", copier(tree, usage).copy(), ";\n", pack(name, List.of(), usage));
    Value packed = call(tree, usage, "choice", body, OBJECTS, description);
    unpackVariables(packed, 1, usage);
    return unpack(packed, 0, type);
  }

  /**
   * The copy returns how it ended, the value of each {@code return} or {@code yield} that leaves
   * it, and the variables that it assigns.
   */
  void statement(StatementTree tree, String description) {
    Usage usage = new Usage(trace.javac, tree);
    List<Slot.Jump> exits = List.copyOf(trace.jumps.leaving(tree));
    List<Slot.Jump> valued =
        Lists.filter(exits, e -> trace.outcomeType(e.target()).isPresent());
    Function<Slot.Jump, String> label =
        exit -> trace.unusedName("exit") + (exits.indexOf(exit) + 1);
    Function<Slot.Jump, String> outcome = exit -> label.apply(exit) + "Value";
    List<String> outcomes = Lists.map(valued, outcome);

    SourceCopier copier = copier(tree, usage);
    copier.redirect(exits, label, outcome);
    // Behind "if (true)", javac takes the next statement to be reachable whatever the copy does.
    List<Template.Part> body =
        Template.parts("if (true) {\n", copier.copy(), "\n}\n", pack("0", outcomes, usage));
    for (Slot.Jump exit : exits) {
      String code = String.valueOf(exits.indexOf(exit) + 1);
      body = Template.parts(
          label.apply(exit) + ": if (true) {\n", body, "}\n", pack(code, outcomes, usage));
    }
    for (Slot.Jump exit : valued) {
      Type type = trace.outcomeType(exit.target()).orElseThrow();
      Template.Part zero = new Template.Constant(Value.zero(type));
      body = Template.parts(type, " " + outcome.apply(exit) + " = ", zero, ";\n", body);
    }

    Value packed = call(tree, usage, "statement", body, OBJECTS, description);
    for (Slot.Jump exit : exits) {
      Value code = Value.integer(exits.indexOf(exit) + 1);
      trace.bindings.set(
          exit, trace.builder.compare(Primitive.EQUAL, unpack(packed, 0, Scalar.INT), code));
    }
    for (Slot.Jump exit : valued) {
      Type type = trace.outcomeType(exit.target()).orElseThrow();
      trace.bindings.set(
          new Slot.Outcome(exit.target()), unpack(packed, 1 + valued.indexOf(exit), type));
    }
    unpackVariables(packed, 1 + valued.size(), usage);
  }

  private SourceCopier copier(Tree tree, Usage usage) {
    return new SourceCopier(trace, tree, usage);
  }

  private static List<Template.Part> pack(String first, List<String> outcomes, Usage usage) {
    List<String> items = Lists.concat(List.of(first), outcomes);
    items.addAll(Lists.map(usage.assigned(), Syntax::name));
    return Template.parts("return new ", OBJECTS, " {" + String.join(", ", items) + "};\n");
  }

  private void unpackVariables(Value packed, int first, Usage usage) {
    int position = first;
    for (VariableElement variable : usage.assigned()) {
      trace.assign(variable, unpack(packed, position++, trace.types.map(variable.asType())));
    }
  }

  private Value unpack(Value packed, int position, Type type) {
    Template code = Template.of(
        Template.Form.LOOSE, "(", type.erasure(), ") ", Conversions.TIGHT, "[" + position + "]");
    return trace.foreign(
        code, Conduct.of(Conduct.Trait.REPEATABLE), "a result", type, List.of(packed));
  }

  private Value call(
      Tree tree,
      Usage usage,
      String kind,
      List<Template.Part> body,
      Type result,
      String description) {
    List<VariableElement> inputs = List.copyOf(usage.captured());
    List<Value> operands = Lists.map(inputs, trace::read);
    Template.Excerpt excerpt = new Template.Excerpt(
        Syntax.name(trace.method) + Names.capitalised(kind),
        trace.source.origin(tree),
        Lists.map(inputs, input -> Value.named(trace.read(input).type(), Syntax.name(input))),
        result,
        Lists.map(trace.method.getThrownTypes(), trace.types::erasure),
        body);
    Set<Conduct.Trait> traits = trace.tracer.conducts.ofExcerpt(tree);
    traits.add(Conduct.Trait.KEEPS_ARRAYS);
    traits.add(result.equals(OBJECTS) ? Conduct.Trait.ALLOCATES : Conduct.Trait.VIEWS_ARRAYS);
    Set<Element> exposed = trace.tracer.conducts.exposure.within(tree);
    Set<Integer> onlyRead = IntStream.range(0, inputs.size())
        .filter(position -> !exposed.contains(inputs.get(position)))
        .boxed()
        .collect(Collectors.toSet());
    Template code =
        Template.of(Template.Form.STATEMENT, excerpt, Calls.argumentList(0, operands.size()));
    trace.at(tree);
    return trace.foreign(code, new Conduct(traits, "", onlyRead), description, result, operands);
  }
}
