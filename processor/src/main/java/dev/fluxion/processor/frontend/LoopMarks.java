package dev.fluxion.processor.frontend;

import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.Element;

/** What the annotations on a loop's variables ask for. */
record LoopMarks(boolean parallel, Rerun rerun) {
  static final LoopMarks NONE = new LoopMarks(false, Rerun.NONE);

  /** Reads the variables that a loop declares, and reports what does not go together. */
  static LoopMarks of(MethodTrace trace, List<VariableTree> variables, boolean mayConverge) {
    List<Element> elements = Lists.map(variables, trace.javac::elementOf);
    boolean parallel = isOnAny(elements, "Parallel");
    Optional<Integer> snapshots =
        elements.stream().flatMap(element -> snapshotsOf(element).stream()).findFirst();
    if (!isOnAny(elements, "FixedPoint")) {
      if (snapshots.orElse(0) < 0) {
        report(trace, "Checkpoint", "its number of snapshots is negative");
      }
      return new LoopMarks(parallel, snapshots.map(Rerun::checkpoint).orElse(Rerun.NONE));
    } else if (!mayConverge) {
      report(trace, "FixedPoint", "each iteration of this loop has another element");
    } else if (parallel || snapshots.isPresent()) {
      report(
          trace,
          "FixedPoint",
          "the loop is also marked @" + (parallel ? "Parallel" : "Checkpoint"));
    } else {
      return new LoopMarks(false, Rerun.FIXED_POINT);
    }
    return NONE;
  }

  /** Reports a mark on a variable that is not a loop's own. */
  static void refuseOn(MethodTrace trace, VariableTree variable) {
    List<Element> element = List.of(trace.javac.elementOf(variable));
    if (isOnAny(element, "Parallel")) {
      trace.tracer.problems.add(Message.MISPLACED_PARALLEL.at(trace.builder.origin()));
    }
    Stream.of("Checkpoint", "FixedPoint")
        .filter(name -> isOnAny(element, name))
        .forEach(name -> report(trace, name, "no for loop declares this variable"));
  }

  /** Traces a method's body. That of a checkpointed one is a checkpointed loop of one iteration. */
  static List<Value> around(MethodTrace trace, Element method, Supplier<List<Value>> body) {
    Optional<Integer> snapshots = snapshotsOf(method);
    if (snapshots.isEmpty()) {
      return body.get();
    } else if (snapshots.get() != 0) {
      report(trace, "Checkpoint", "only a loop has a number of snapshots");
    }
    Region once = trace.builder.region(body);
    List<Value> operands = new ArrayList<>(List.of(Value.integer(0), Value.integer(1)));
    List<Value> parameters = new ArrayList<>(List.of(Value.named(Scalar.INT, "once")));
    for (Value result : once.yields()) {
      operands.add(Value.zero(result.type()));
      parameters.add(Value.named(result.type(), "result"));
    }
    Control op = new Control.For(1, false, null, Rerun.checkpoint(1));
    return trace.builder.loop(op, operands, parameters, once).results();
  }

  private static Optional<Integer> snapshotsOf(Element element) {
    return Syntax.annotation(element, "Checkpoint")
        .map(mirror -> mirror.getElementValues().values().stream()
            .mapToInt(value -> value.getValue() instanceof Integer number ? number : 0)
            .sum());
  }

  private static boolean isOnAny(List<Element> elements, String annotation) {
    return elements.stream().anyMatch(element -> Syntax.isAnnotated(element, annotation));
  }

  private static void report(MethodTrace trace, String annotation, String why) {
    trace.tracer.problems.add(Message.BAD_LOOP_MARK.at(trace.builder.origin(), annotation, why));
  }
}
