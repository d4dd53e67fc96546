package dev.fluxion.processor.analysis;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.MathFunction;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks that a program is linear in its active inputs, as a JVP rule must be in its tangents:
 * nothing curves them or branches on them, and nothing else is added in.
 */
public final class Linearity {
  private static final Set<MathFunction> LINEAR = Set.of(
      MathFunction.FMA,
      MathFunction.SCALB,
      MathFunction.SUM,
      MathFunction.TO_DEGREES,
      MathFunction.TO_RADIANS);

  private final Activity activity;

  private Linearity(Activity activity) {
    this.activity = activity;
  }

  public static List<Problem> problems(Program rule, Signature signature) {
    Program program = rule.map(procedure -> new NamedConstants(procedure).rewrite(procedure));
    Linearity linearity = new Linearity(new Activity(program, signature));
    CallGraph calls = new CallGraph(program);
    List<Problem> problems = new ArrayList<>();
    program.forEachNode(node -> linearity
        .curve(node)
        .ifPresent(what -> problems.add(
            calls.withChain(Message.NONLINEAR_RULE.at(node.origin(), "it " + what), node))));
    if (problems.isEmpty() && linearity.hasOffset(Activity.inputs(program, signature))) {
      problems.add(Message.NONLINEAR_RULE.at(
          signature.origin(), "what it gives may not be zero when they are zero"));
    }
    return problems;
  }

  /** What a node does to a tangent that is not linear. */
  private Optional<String> curve(Node node) {
    if (node.operands().stream().noneMatch(activity::mayHoldVaried)) {
      return Optional.empty();
    } else if (TensorClass.computes(node)) {
      return Optional.of("puts a tangent in a tensor, where that cannot be checked");
    } else if (isProduct(node) && isTangent(node.operand(0)) && isTangent(node.operand(1))) {
      return Optional.of("multiplies two tangents");
    } else if (node.op() instanceof Primitive op
        && node.operands().stream().anyMatch(this::isTangent)) {
      return curve(op, node);
    } else if (node.op() instanceof Library library
        && library.function().filter(LINEAR::contains).isEmpty()) {
      return Optional.of("applies " + library.name() + " to a tangent");
    } else if (node.op() instanceof Foreign foreign
        && readsTangent(node)
        && node.results().stream().anyMatch(Linearity::isDiscrete)) {
      return Optional.of("applies " + foreign.description() + " to a tangent");
    }
    return Optional.of("sorts tangents").filter(unused -> node.is(Memory.SORT));
  }

  private Optional<String> curve(Primitive op, Node node) {
    return switch (op) {
      case ADD, SUBTRACT, NEGATE, MULTIPLY, SELECT -> Optional.empty();
      case DIVIDE ->
        Optional.of("divides by a tangent").filter(unused -> isTangent(node.operand(1)));
      case CONVERT -> Optional.of("rounds a tangent").filter(unused -> isDiscrete(node.result()));
      default ->
        Optional.of(op.isComparison() ? "compares a tangent" : "takes a remainder of a tangent");
    };
  }

  private boolean readsTangent(Node foreign) {
    return foreign.operands().stream().anyMatch(this::isTangent)
        || activity.anyVaries(activity.heap().reachOf(foreign).read());
  }

  /** Spreads the numbers that may not be zero when the tangents are, and sees if an output is one. */
  private boolean hasOffset(List<Value> tangents) {
    List<Flows.Edge> carrying = Lists.filter(
        activity.edges, edge -> edge.kind() == Flows.Kind.DIFFERENTIABLE && !isFactor(edge));
    Spread offsets = new Spread(carrying, activity.timeline);
    List<Value> sources = new ArrayList<>(activity.program.entry().parameters());
    sources.removeAll(tangents);
    Set<Node> products = new LinkedHashSet<>();
    activity.program.forEachNode(node -> {
      if (isProduct(node)) {
        products.add(node);
      } else if (node.op() instanceof Foreign
          || node.op() instanceof Library
          || (node.is(Primitive.CONVERT) && isDiscrete(node.operand(0)))) {
        sources.addAll(Lists.filter(node.results(), result -> !activity.mayHoldVaried(result)));
      }
    });
    Heap heap = activity.heap();
    List<Object> places = new ArrayList<>(Flows.elements(heap.where(heap::isOutside)));
    sources.forEach(source -> places.addAll(activity.places(source)));
    places.stream()
        .filter(place -> isNumber(place) && !activity.varied.isMarked(place))
        .forEach(place -> offsets.mark(place, Spread.ALWAYS));
    int pending;
    do {
      pending = products.size();
      for (Node product : List.copyOf(products)) {
        if (offsets.isMarked(product.operand(0)) && offsets.isMarked(product.operand(1))) {
          offsets.mark(product.result(), Spread.ALWAYS);
          products.remove(product);
        }
      }
    } while (products.size() < pending);
    List<Value> results = activity.program.entry().body().yields();
    return (results.isEmpty() ? Lists.filter(tangents, t -> t.type().isArray()) : results)
        .stream().flatMap(output -> activity.places(output).stream()).anyMatch(offsets::isMarked);
  }

  private boolean isNumber(Object place) {
    return (place instanceof Flows.Elements elements
            ? activity.heap().heldBy(elements.location())
            : ((Value) place).type())
        .isFloating();
  }

  /** Whether an edge leads from a factor or a divisor, which alone makes nothing of zero. */
  private static boolean isFactor(Flows.Edge edge) {
    Node node = edge.node();
    if (node != null && isProduct(node)) {
      return node.operands().size() < 3 || !edge.from().equals(node.operand(2));
    }
    return node != null && node.is(Primitive.DIVIDE) && !edge.from().equals(node.operand(0));
  }

  private static boolean isProduct(Node node) {
    return node.is(Primitive.MULTIPLY)
        || (node.op() instanceof Library library
            && library.function().equals(Optional.of(MathFunction.FMA)));
  }

  private boolean isTangent(Value value) {
    return value.type().isFloating() && activity.varied.isMarked(value);
  }

  private static boolean isDiscrete(Value value) {
    return value.type() instanceof Scalar && !value.type().isFloating();
  }

  /** Makes each constant other than zero the result of a node, since flows leave constants out. */
  private static final class NamedConstants extends Rewriter {
    NamedConstants(Procedure procedure) {
      super(procedure);
    }

    @Override
    protected void rewrite(Node node) {
      super.rewrite(node.withOperands(named(node.operands())));
    }

    @Override
    public Region rewrite(Region region) {
      return builder.region(() -> named(splice(region)));
    }

    private List<Value> named(List<Value> values) {
      return Lists.map(
          values,
          value -> value.isConstant() && value.type().isFloating() && !value.isConstantZero()
              ? builder.apply(MathFunction.DETACH.op(), value)
              : value);
    }
  }
}
