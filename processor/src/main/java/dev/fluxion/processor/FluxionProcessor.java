package dev.fluxion.processor;

import com.google.auto.service.AutoService;
import dev.fluxion.processor.emit.JavaEmitter;
import dev.fluxion.processor.frontend.ClassPath;
import dev.fluxion.processor.frontend.Jars;
import dev.fluxion.processor.frontend.Javac;
import dev.fluxion.processor.graph.Maps;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Generates {@code ModelGrad} and {@code ModelJvp} for each class with a {@code @Differentiable} method. */
@AutoService(Processor.class)
public final class FluxionProcessor extends AbstractProcessor {
  private static final String DIFFERENTIABLE = "dev.fluxion.Differentiable";
  private static final String JVP_RULE = "dev.fluxion.JvpRule";
  private static final String VJP_RULE = "dev.fluxion.VjpRule";

  /** Trees and call chains are walked recursively, and users' may be thousands deep. */
  private static final long STACK_BYTES = 1L << 29;

  /** The classes that wait for a later round, in which what they use may have been generated. */
  private final Set<String> deferred = new LinkedHashSet<>();

  private final Set<String> sourcePackages = new HashSet<>();
  private final Set<String> sourceClasses = new LinkedHashSet<>();
  private final Set<String> generatedClasses = new HashSet<>();
  private final Set<String> annotatedClasses = new HashSet<>();
  private final Set<String> differentiatedClasses = new HashSet<>();
  private final Set<String> ruleClasses = new TreeSet<>();

  /** For the compiler, which finds this class as a service. */
  public FluxionProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(
        DIFFERENTIABLE,
        JVP_RULE,
        VJP_RULE,
        "dev.fluxion.Constant",
        "dev.fluxion.Parallel",
        "dev.fluxion.Checkpoint",
        "dev.fluxion.FixedPoint",
        "dev.fluxion.runtime.SourceLines");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Options.NAMES;
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  // Annotations that nothing claims give users a warning under -Xlint:all.
  @SuppressWarnings("DoNotClaimAnnotations")
  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    for (TypeElement root : ElementFilter.typesIn(round.getRootElements())) {
      sourcePackages.add(
          processingEnv.getElementUtils().getPackageOf(root).getQualifiedName().toString());
      sourceClasses.add(root.getQualifiedName().toString());
    }
    Set<String> classNames = new LinkedHashSet<>(deferred);
    for (TypeElement annotation : annotations) {
      String name = annotation.getQualifiedName().toString();
      if (Set.of(DIFFERENTIABLE, JVP_RULE, VJP_RULE).contains(name)) {
        List<String> owners = classesWith(annotation, round);
        (name.equals(DIFFERENTIABLE) ? differentiatedClasses : ruleClasses).addAll(owners);
        classNames.addAll(owners);
      }
    }
    if (!classNames.isEmpty()) {
      Host.of(processingEnv).ifPresent(host -> process(host, classNames, round.processingOver()));
    }
    return true;
  }

  private static List<String> classesWith(TypeElement annotation, RoundEnvironment round) {
    return ElementFilter.methodsIn(round.getElementsAnnotatedWith(annotation)).stream()
        .map(method -> (TypeElement) Objects.requireNonNull(method.getEnclosingElement()))
        .map(owner -> owner.getQualifiedName().toString())
        .toList();
  }

  private void process(Host host, Set<String> classNames, boolean lastRound) {
    if (annotatedClasses.isEmpty()) {
      host.storeSourceAtEnd(annotatedClasses, generatedClasses);
    }
    annotatedClasses.addAll(classNames);
    Options options = Options.parse(processingEnv.getOptions(), host::error);
    Map<String, JavaEmitter.Owner> owners = new LinkedHashMap<>();
    classNames.forEach(name -> owners.put(name, host.owner(name)));
    onLargeStack(() -> differentiate(host, options, owners)).forEach((name, job) -> {
      deferred.remove(name);
      if (job.mayHeal() && !lastRound) {
        deferred.add(name);
        return;
      }
      host.report(job.problems);
      job.notes.forEach(host::explain);
      options
          .dump()
          .ifPresent(directory -> host.dump(directory, Maps.get(owners, name).type(), job.dumps));
      // A class that heals only in the last round was held up by an error that ends the build.
      if (job.problems.isEmpty() && !lastRound) {
        job.sources.forEach(source -> host.write(source, name, job.origin()));
      }
    });
  }

  private Map<String, ClassJob> differentiate(
      Host host, Options options, Map<String, JavaEmitter.Owner> owners) throws IOException {
    Set<String> regenerated = new HashSet<>();
    owners.forEach((name, owner) -> {
      if (differentiatedClasses.contains(name)) {
        regenerated.addAll(JavaEmitter.generatedNames(owner.type()));
      }
    });
    generatedClasses.addAll(regenerated);
    sourceClasses.removeAll(generatedClasses);
    Jars jars = host.jars();
    BiFunction<Predicate<String>, Boolean, ClassPath> classPath = (asksHost, stored) ->
        new ClassPath(sourceClasses, ruleClasses, regenerated, asksHost, stored, jars, Map.of());
    Map<String, ClassJob> jobs =
        runJobs(host, options, owners, classPath.apply(sourcePackages::contains, true));
    if (jobs.values().stream().allMatch(ClassJob::mayHeal)) {
      // With nothing generated, what is missing may be in a package that is split over jars.
      jobs = runJobs(host, options, owners, classPath.apply(packageName -> true, true));
    }
    if (jobs.values().stream().allMatch(ClassJob::mayNeedClassFiles)) {
      // Or a tool such as Lombok gave a library's classes members that their source lacks.
      Map<String, ClassJob> plain =
          runJobs(host, options, owners, classPath.apply(packageName -> true, false));
      jobs.replaceAll(
          (name, job) -> Maps.get(plain, name).problems.isEmpty() ? Maps.get(plain, name) : job);
    }
    return jobs;
  }

  /** If some code does not compile, it may call what is being generated, so the jobs run again with outlines of that. */
  private static Map<String, ClassJob> runJobs(
      Host host, Options options, Map<String, JavaEmitter.Owner> owners, ClassPath classPath)
      throws IOException {
    Map<String, ClassJob> jobs = new LinkedHashMap<>();
    Map<String, String> outlines = new TreeMap<>();
    try (Javac javac = host.privateJavac(owners.keySet(), classPath)) {
      owners.forEach((name, owner) -> jobs.put(name, new ClassJob(javac, options, name, owner)));
      // Most of a library is loaded by now, so a wrong listing seldom wastes a run.
      if (!classPath.jars().hasLearnedMore()) {
        jobs.values().forEach(ClassJob::run);
      }
      if (javac.hasMetError()
          && classPath.outlines().isEmpty()
          && !classPath.jars().hasLearnedMore()) {
        jobs.values().stream()
            .flatMap(job -> job.outlines().stream())
            .forEach(source -> outlines.put(source.className(), source.text()));
      }
    }
    if (classPath.jars().hasLearnedMore()) {
      return runJobs(host, options, owners, classPath);
    }
    return outlines.isEmpty()
        ? jobs
        : runJobs(host, options, owners, classPath.withOutlines(outlines));
  }

  private static <T> T onLargeStack(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(null, task, "fluxion-processor", STACK_BYTES).start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while differentiating", e);
    } catch (ExecutionException e) {
      throw new IllegalStateException(e.getCause());
    }
  }
}
