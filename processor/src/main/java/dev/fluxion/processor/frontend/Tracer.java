package dev.fluxion.processor.frontend;

import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Cloner;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Signature;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Traces the {@code @Differentiable} methods of one class, and the methods that they call. */
public final class Tracer {
  final Javac javac;
  final TypeMapper types;
  final Bridges bridges;
  final Conducts conducts;

  private final TypeElement owner;
  private final Map<ExecutableElement, Procedure.Id> ids = new HashMap<>();
  private final Map<ExecutableElement, MethodTrace.Result> traced = new HashMap<>();

  /** One annotated method, ready for the later phases. */
  public record Traced(Signature signature, Program program, List<Problem> problems) {}

  public Tracer(Javac javac, String className) {
    this.javac = javac;
    owner = Objects.requireNonNull(javac.elements.getTypeElement(className), className);
    types = new TypeMapper(
        javac, javac.elements.getPackageOf(owner).getQualifiedName().toString());
    bridges = new Bridges(javac, types);
    conducts = new Conducts(javac);
  }

  /** One task for each annotated method, in source order. A task may throw {@link Refusal}. */
  public List<Task> tasks() {
    return ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
        .filter(method -> Syntax.annotation(method, "Differentiable").isPresent())
        .map(Task::new)
        .toList();
  }

  /** The tracing of one annotated method. */
  public final class Task {
    private final ExecutableElement method;

    private Task(ExecutableElement method) {
      this.method = method;
    }

    public Origin origin() {
      TreePath path = javac.trees.getPath(method);
      return javac.source(path).origin(path.getLeaf());
    }

    public Traced trace() {
      Signature signature = new SignatureReader(javac, types, method, origin()).read();
      Set<ExecutableElement> reached = new HashSet<>(List.of(method));
      Deque<ExecutableElement> pending = new ArrayDeque<>(reached);
      List<Procedure> procedures = new ArrayList<>();
      List<Problem> problems = new ArrayList<>();
      while (!pending.isEmpty()) {
        MethodTrace.Result result = traceOnce(pending.remove());
        procedures.add(result.procedure());
        problems.addAll(result.problems());
        result.callees().stream().filter(reached::add).forEach(pending::add);
      }
      // The entry is a copy, so that nothing calls it even if the method is recursive.
      Procedure first = procedures.get(0);
      Procedure entry =
          new Cloner(new Builder(first.origin(), Role.PRIMAL)).copy(first, newId(method));
      return new Traced(signature, new Program(entry, procedures, Set.of()), problems);
    }
  }

  private MethodTrace.Result traceOnce(ExecutableElement method) {
    return traced.computeIfAbsent(method, m -> new MethodTrace(this, m).trace());
  }

  Procedure.Id idOf(ExecutableElement method) {
    return ids.computeIfAbsent(method, Tracer::newId);
  }

  private static Procedure.Id newId(ExecutableElement method) {
    return new Procedure.Id(Syntax.name(method), Syntax.describe(method));
  }
}
