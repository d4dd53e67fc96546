package dev.fluxion.processor;

import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.emit.Derivation;
import dev.fluxion.processor.emit.JavaEmitter;
import dev.fluxion.processor.explain.Explanation;
import dev.fluxion.processor.frontend.Javac;
import dev.fluxion.processor.frontend.Tracer;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Printer;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.launch.DeviceCode;
import dev.fluxion.processor.launch.KernelCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Differentiates one class. It reports and writes nothing: it gives what is to be done. */
final class ClassJob {
  final List<Problem> problems = new ArrayList<>();
  final List<JavaEmitter.Source> sources = new ArrayList<>();
  final List<Explanation.Note> notes = new ArrayList<>();

  /** The text of the graph after each phase, by file name. */
  final Map<String, String> dumps = new LinkedHashMap<>();

  private final Javac javac;
  private final String className;
  private final Options options;
  private final JavaEmitter.Owner owner;
  private final Tracer tracer;
  private final List<Tracer.Task> tasks;
  private final List<Tracer.Traced> jvpRules;

  ClassJob(Javac javac, Options options, String className, JavaEmitter.Owner owner) {
    this.javac = javac;
    this.options = options;
    this.owner = owner;
    this.className = className;
    tracer = newTracer();
    tasks = tracer.tasks();
    jvpRules = tracer.jvpRules();
    problems.addAll(javac.rules.check(className));
  }

  private Tracer newTracer() {
    return new Tracer(
        javac, className, (inner, reverse) -> silentPipeline(inner).plain(inner, reverse));
  }

  private Pipeline silentPipeline(Tracer.Traced traced) {
    return new Pipeline(new Passes(options, (phase, program) -> {}), traced.signature());
  }

  /** The generated classes with hollow methods, against which the code that calls those can be typed. */
  List<JavaEmitter.Source> outlines() {
    int reported = problems.size();
    List<Derivation> derivations = new ArrayList<>();
    for (Tracer.Task task : newTracer().tasks()) {
      attempt(task.origin(), () -> {
        Tracer.Traced hollow = task.outline();
        derivations.add(silentPipeline(hollow).run(hollow));
      });
    }
    List<JavaEmitter.Source> outlines = new ArrayList<>();
    if (!derivations.isEmpty()) {
      attempt(origin(), () -> outlines.addAll(emit(derivations)));
    }
    // Whatever is wrong with a method, the run on its real body has said so.
    problems.subList(reported, problems.size()).clear();
    return outlines;
  }

  /** Goes on after a method is refused, so that one build reports all of a class's errors. */
  void run() {
    for (Tracer.Traced rule : jvpRules) {
      attempt(rule.signature().origin(), () -> RuleCheck.run(rule));
    }
    List<Derivation> derivations = new ArrayList<>();
    Map<String, Integer> overloads = new HashMap<>();
    for (Tracer.Task task : tasks) {
      attempt(task.origin(), () -> derivations.add(derive(task.trace(), overloads)));
    }
    if (problems.isEmpty() && !tasks.isEmpty()) {
      attempt(origin(), () -> sources.addAll(emit(derivations)));
    }
  }

  private List<JavaEmitter.Source> emit(List<Derivation> derivations) {
    List<String> libraries = derivations.stream()
        .flatMap(derivation -> javac.librariesIn(derivation.forward()))
        .distinct()
        .sorted()
        .toList();
    return new JavaEmitter(owner, derivations, libraries, javac::hasSeen, this::compile).write();
  }

  private KernelCode compile(Launch launch) {
    KernelCode code = KernelPipeline.run(options, launch);
    if (code.device() instanceof DeviceCode.HostOnly hostOnly) {
      // A formula and its derivatives mostly have the same obstacle.
      Explanation.Note note =
          Explanation.hostOnlyNote(launch.formula().origin(), hostOnly.reason());
      if (!notes.contains(note)) {
        notes.add(note);
      }
    }
    return code;
  }

  Origin origin() {
    return tasks.get(0).origin();
  }

  /** Whether it failed on code that does not compile, perhaps for want of a generated class. */
  boolean mayHeal() {
    return problems.stream().anyMatch(problem -> problem.message() == Message.UNRESOLVED);
  }

  /** Whether it may instead have failed for want of a member that only a library's class file has. */
  boolean mayNeedClassFiles() {
    return mayHeal() && javac.usesStoredSource();
  }

  private Derivation derive(Tracer.Traced traced, Map<String, Integer> overloads) {
    String name = traced.signature().name();
    int overload = overloads.merge(name, 1, Integer::sum);
    String stem = String.join("_", owner.type().simpleNames()) + "." + name
        + (overload > 1 ? "-" + overload : "");
    int earlier = dumps.size();
    BiConsumer<String, Program> dump = (phase, program) -> {
      if (options.dump().isPresent()) {
        dumps.put(
            stem + "." + (dumps.size() - earlier) + "-" + phase + ".txt", Printer.print(program));
      }
    };

    Pipeline pipeline = new Pipeline(new Passes(options, dump), traced.signature());
    Derivation derivation = pipeline.run(traced);
    notes.addAll(pipeline.notes());
    return derivation;
  }

  private void attempt(Origin origin, Runnable step) {
    try {
      step.run();
    } catch (Refusal refusal) {
      problems.addAll(tracer.explain(refusal.problems()));
    } catch (RuntimeException | StackOverflowError fault) {
      String where = Stream.of(fault.getStackTrace())
          .filter(f -> f.getClassName().startsWith("dev.fluxion"))
          .findFirst()
          .map(f -> " in " + f)
          .orElse("");
      problems.add(Message.INTERNAL.at(origin, fault + where));
    }
  }
}
