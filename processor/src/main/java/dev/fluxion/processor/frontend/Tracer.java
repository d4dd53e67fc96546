package dev.fluxion.processor.frontend;

import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.plain.Plain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Traces the {@code @Differentiable} methods of one class, and the methods that they call. */
public final class Tracer {
  final Javac javac;
  final TypeMapper types;
  final Bridges bridges;
  final Conducts conducts;

  final Invocations invocations;
  final Captures captures;
  final Callees callees;
  final Classes classes;
  final Fields fields;
  final StaticFields statics;
  final Lambdas lambdas;
  final Models models;
  final StreamSources sources;
  final RuledCalls ruledCalls;
  final ShippedRules shipped;
  final ShapeReader shapes;
  final NestedCalls nestedCalls;
  final TensorCalls tensorCalls;

  /** The errors that leave the rest of a method worth checking. */
  final List<Problem> problems = new ArrayList<>();

  private final TypeElement owner;
  private @Nullable Origin origin;

  /**
   * One annotated method, ready for the later phases.
   *
   * @param problems the errors in what has been traced so far
   */
  public record Traced(
      Signature signature,
      Procedure.Id method,
      Definitions definitions,
      Supplier<List<Problem>> problems) {}

  /** The later phases, for a method whose derivative is itself called in a differentiated one. */
  public interface Differentiator {
    Plain derive(Traced method, boolean reverse);
  }

  public Tracer(Javac javac, String className, Differentiator differentiator) {
    this.javac = javac;
    owner = Objects.requireNonNull(javac.elements.getTypeElement(className), className);
    types = new TypeMapper(javac, owner);
    bridges = new Bridges(javac, types);
    conducts = new Conducts(javac);
    invocations = new Invocations(types, bridges);
    captures = new Captures(javac);
    callees = new Callees(this);
    classes = new Classes(this);
    fields = new Fields(this);
    statics = new StaticFields(javac, owner);
    lambdas = new Lambdas(this);
    models = new Models(this);
    sources = new StreamSources(this);
    ruledCalls = new RuledCalls(this);
    shipped = new ShippedRules(javac);
    shapes = new ShapeReader(this);
    nestedCalls = new NestedCalls(this, differentiator);
    tensorCalls = new TensorCalls(this);
  }

  /** The place of code that has none of its own. */
  Origin origin() {
    if (origin == null) {
      origin = javac.originOf(owner);
    }
    return origin;
  }

  /** The name that a class would have in the package of the generated ones. */
  String qualified(String simpleName) {
    String packageName = javac.packageOf(owner);
    return packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
  }

  /** Puts the blame for some problems where their causes are. */
  public List<Problem> explain(List<Problem> problems) {
    return Lists.map(StreamErrors.sift(this, problems), javac::explain);
  }

  /** One task for each annotated method, in source order. A task may throw {@link Refusal}. */
  public List<Task> tasks() {
    return ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
        .filter(method -> Syntax.isAnnotated(method, "Differentiable"))
        .map(Task::new)
        .toList();
  }

  /** The class's JVP rules that fit their targets, each as a function of its tangents. */
  public List<Traced> jvpRules() {
    return javac.rules.in(owner.getQualifiedName().toString()).stream()
        .filter(rule -> rule.kind() == Rule.Kind.JVP)
        .map(rule -> ruledCalls.alone(rule, javac.originOf(rule.method())))
        .toList();
  }

  Task task(ExecutableElement method) {
    return new Task(method);
  }

  /** The tracing of one annotated method. */
  public final class Task {
    private final ExecutableElement method;

    private Task(ExecutableElement method) {
      this.method = method;
    }

    public Origin origin() {
      return javac.originOf(method);
    }

    public Traced trace() {
      SignatureReader reader = new SignatureReader(Tracer.this, method, origin());
      reader.checkBody();
      EntryCall call = new EntryCall(Tracer.this, method);
      return new Traced(
          reader.read(call::receiverCheck),
          call.function(origin()),
          callees,
          () -> List.copyOf(problems));
    }

    /** The method with a body that does nothing, which is enough to give its generated methods their signatures. */
    public Traced outline() {
      Signature signature =
          new SignatureReader(Tracer.this, method, origin()).read(Optional::empty);
      List<Type> results = invocations.resultsOf(method);
      Procedure.Id hollow =
          callees.glue(CallSite.of(method), (builder, operands) -> Lists.map(results, Value::zero));
      return new Traced(signature, hollow, callees, List::of);
    }
  }
}
