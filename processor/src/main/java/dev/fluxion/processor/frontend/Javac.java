package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Program;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/**
 * A private javac that types method bodies. Attributing the host compiler's own trees this early
 * would break it on ordinary programs.
 */
public final class Javac implements AutoCloseable {
  final Trees trees;
  final GeneratedClasses generated = new GeneratedClasses(this);
  final Elements elements;
  final Types types;
  final StoredSources stored;
  final SourcesJars sourcesJars;
  final HostView hostView;
  final Lombok lombok;
  final StoredBodies storedBodies = new StoredBodies(this);
  final LibraryErrors libraryErrors = new LibraryErrors(this);
  final CompileErrors errors = new CompileErrors(this);
  public final Rules rules;

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final HostFileManager files;
  private final Jars jars;
  private final Subtypes subtypes;
  private final LocalSubtypes localSubtypes;
  private final List<String> options;
  private final TreePath anyPath;
  private final Map<CompilationUnitTree, SourceFile> sources = new HashMap<>();
  private final Map<TypeElement, Map<Element, TreePath>> declarations = new HashMap<>();
  private final Map<ExecutableElement, Optional<TreePath>> sound = new HashMap<>();
  private final Map<TypeElement, Boolean> inSight = new HashMap<>();

  /**
   * Starts a compiler for one round.
   *
   * @param roots some of the host's classes that have source
   */
  public Javac(
      ProcessingEnvironment host, Trees hostTrees, List<TypeElement> roots, ClassPath classPath)
      throws IOException {
    JavaFileManager platform = compiler.getStandardFileManager(null, null, null);
    Resources resources = new Resources(host);
    hostView = new HostView(host.getElementUtils());
    lombok = new Lombok(this);
    stored = new StoredSources(resources, host.getElementUtils(), classPath.sourceClasses());
    sourcesJars = new SourcesJars(resources);
    jars = classPath.jars();
    jars.restart();
    files = new HostFileManager(platform, host, hostTrees, classPath, stored, sourcesJars);
    subtypes = new Subtypes(host.getElementUtils(), classPath.sourceClasses());
    localSubtypes = new LocalSubtypes(host.getElementUtils(), hostTrees, classPath.sourceClasses());
    options = options(host);
    List<JavaFileObject> units = roots.stream()
        .map(root -> hostTrees.getPath(root).getCompilationUnit())
        .distinct()
        .map(unit -> files.source("Root", unit))
        .toList();
    JavacTask task =
        (JavacTask) compiler.getTask(Writer.nullWriter(), files, errors, options, null, units);
    anyPath = new TreePath(task.parse().iterator().next());
    trees = Trees.instance(task);
    elements = task.getElements();
    types = task.getTypes();
    rules = new Rules(this, resources, classPath.ruleClasses());
  }

  private static List<String> options(ProcessingEnvironment host) {
    List<String> options = new ArrayList<>(List.of("-proc:none", "-Xlint:none", "-nowarn"));
    options.addAll(List.of("-Xmaxerrs", "1000000"));
    // A library's source may be newer than the host's. Since 17, a program keeps its meaning.
    SourceVersion level = host.getSourceVersion().compareTo(SourceVersion.RELEASE_17) < 0
        ? host.getSourceVersion()
        : SourceVersion.latest();
    options.addAll(List.of("-source", level.name().replace("RELEASE_", "")));
    if (host.isPreviewEnabled()) {
      options.add("--enable-preview");
    }
    List<String> incubating = host.getElementUtils().getAllModuleElements().stream()
        .map(module -> module.getQualifiedName().toString())
        .filter(name -> name.startsWith("jdk.incubator."))
        .toList();
    if (!incubating.isEmpty()) {
      options.addAll(List.of("--add-modules", String.join(",", incubating)));
    }
    return options;
  }

  /** The top-level and member classes with source that are below a class, by name. */
  List<TypeElement> subtypesOf(TypeElement type) {
    String name = type.getQualifiedName().toString();
    Stream<String> published = publishedSubtypes(type)
        .filter(subtype -> !SourcesJars.isLocal(subtype))
        .map(subtype -> subtype.replace('$', '.'));
    return Stream.of(subtypes.of(name).stream(), stored.subtypesOf(name).stream(), published)
        .flatMap(names -> names)
        .distinct()
        .sorted()
        .flatMap(subtype -> findType(subtype).stream())
        .filter(subtype -> Subtypes.above(subtype).contains(name))
        .toList();
  }

  private Stream<String> publishedSubtypes(TypeElement type) {
    return sourcesJars.subtypesOf(binaryName(type), localSubtypes::isNamed).stream();
  }

  /** The top-level classes with source that may declare a local or anonymous class right below a class. */
  List<TypeElement> homesOfLocalSubtypes(TypeElement type) {
    Stream<String> published =
        publishedSubtypes(type).filter(SourcesJars::isLocal).map(SourcesJars::topLevel);
    return Stream.concat(localSubtypes.homesOf(Syntax.name(type)).stream(), published)
        .distinct()
        .sorted()
        .flatMap(home -> findType(home).stream())
        .toList();
  }

  /** A class of package {@code dev.fluxion.processor.models}, with its source. */
  Optional<TypeElement> model(String simpleName) {
    return ModelSources.has(simpleName)
        ? findType(ModelSources.PACKAGE + "." + simpleName)
        : Optional.empty();
  }

  Optional<TypeElement> findType(String canonicalName) {
    jars.noteName(canonicalName);
    return Optional.ofNullable(elements.getTypeElement(canonicalName));
  }

  /** The declaration of a method that has a body in this compilation, with the body typed. */
  Optional<TreePath> declaration(ExecutableElement method) {
    Optional<TreePath> path = Optional.ofNullable(
        declarations.computeIfAbsent(Syntax.owner(method), this::bodiesOf).get(method));
    path.ifPresent(this::typed);
    return path;
  }

  /** Whether any library's stored source has stood in for its class files. */
  public boolean usesStoredSource() {
    return stored.isServing() || sourcesJars.isServing();
  }

  /** The libraries whose source a program's emitted code comes from. */
  public Stream<String> librariesIn(Program program) {
    Map<CompilationUnitTree, Origin> files = new HashMap<>();
    program.forEachEmittedNode(
        node -> files.putIfAbsent(((TreeSite) node.origin().site()).unit(), node.origin()));
    return files.values().stream().flatMap(storedBodies::libraryOf);
  }

  /** Blames a library's stored source for a problem, where that is the cause. */
  Problem explain(Problem problem) {
    return lombok.explain(libraryErrors.explain(problem));
  }

  /** The {@linkplain #declaration declaration} of a method, if its body compiles and is that of the code which runs. */
  Optional<TreePath> soundDeclaration(ExecutableElement method) {
    return sound.computeIfAbsent(
        method,
        m -> declaration(m)
            .filter(path ->
                errors.in(path).isEmpty() && storedBodies.mismatchIn(path).isEmpty()));
  }

  /** Whether a class has source. */
  boolean isInSight(TypeElement type) {
    return inSight.computeIfAbsent(
        type, unused -> trees.getTree(type) != null && !generated.contains(type));
  }

  /** A class and all its superclasses and interfaces, nearest first. */
  Set<TypeElement> supertypesOf(TypeElement type) {
    return Reach.from(List.of(type), this::directSupertypesOf);
  }

  private List<TypeElement> directSupertypesOf(TypeElement type) {
    return types.directSupertypes(type.asType()).stream()
        .map(types::asElement)
        .filter(TypeElement.class::isInstance)
        .map(TypeElement.class::cast)
        .toList();
  }

  String binaryName(TypeElement type) {
    return elements.getBinaryName(type).toString();
  }

  String packageOf(Element element) {
    return elements.getPackageOf(element).getQualifiedName().toString();
  }

  /** The method of a class of the JDK that has a name and takes some number of arguments. */
  ExecutableElement jdkMethod(String className, String name, int arity) {
    return ElementFilter.methodsIn(findType(className).orElseThrow().getEnclosedElements()).stream()
        .filter(
            method -> Syntax.name(method).equals(name) && method.getParameters().size() == arity)
        .findFirst()
        .orElseThrow();
  }

  /** Javac would search the whole file for each method. */
  private Map<Element, TreePath> bodiesOf(TypeElement owner) {
    TreePath type = trees.getPath(owner);
    Map<Element, TreePath> bodies = new HashMap<>();
    if (type != null
        && type.getLeaf() instanceof ClassTree declaration
        && !generated.contains(owner)) {
      for (Tree member : declaration.getMembers()) {
        if (member instanceof MethodTree method && method.getBody() != null) {
          findElement(member).ifPresent(element -> bodies.put(element, new TreePath(type, member)));
        }
      }
    }
    return bodies;
  }

  /** Types the top-level class around a declaration, and gives that class. */
  Tree typed(TreePath declaration) {
    TreePath top = declaration;
    while (!(top.getParentPath().getLeaf() instanceof CompilationUnitTree)) {
      top = top.getParentPath();
    }
    // Asking for the element of a tree that has none makes javac attribute the class around it.
    trees.getElement(new TreePath(top, ((ClassTree) top.getLeaf()).getModifiers()));
    return top.getLeaf();
  }

  /** Whether code that tracing has looked at does not compile, perhaps for want of a generated class. */
  public boolean hasMetError() {
    return errors.hasMetAny();
  }

  /** Where something that has source is declared. */
  Origin originOf(Element declared) {
    TreePath path = trees.getPath(declared);
    return source(path).origin(path.getLeaf());
  }

  SourceFile source(TreePath path) {
    return sources.computeIfAbsent(
        path.getCompilationUnit(), unit -> new SourceFile(unit, trees.getSourcePositions()));
  }

  /** Whether a source file of the user's has this character, so that its encoding can hold it. */
  public boolean hasSeen(int character) {
    return sources.values().stream()
        .anyMatch(
            file -> !storedBodies.isStored(file.unit()) && file.text().indexOf(character) >= 0);
  }

  TypeMirror typeOf(Tree tree) {
    return trees.getTypeMirror(new TreePath(anyPath, tree));
  }

  /** What a name, a call or a declaration refers to. */
  Optional<Element> findElement(Tree tree) {
    return Optional.ofNullable(trees.getElement(new TreePath(anyPath, tree)));
  }

  Element elementOf(Tree tree) {
    return findElement(tree).orElseThrow();
  }

  /** The field that a tree names, if it is such a name. */
  Optional<VariableElement> fieldNamedBy(Tree tree) {
    return (Syntax.isName(tree) ? findElement(tree) : Optional.<Element>empty())
        .filter(e -> e.getKind().isField() && !SourceVersion.isKeyword(e.getSimpleName()))
        .map(VariableElement.class::cast);
  }

  /** The method or constructor that a call or {@code new} runs. */
  ExecutableElement calleeOf(Tree call) {
    return (ExecutableElement)
        elementOf(call instanceof MethodInvocationTree method ? method.getMethodSelect() : call);
  }

  /** The receiver of a call, if one is written, and then its arguments. */
  List<Tree> operandsOf(Tree call) {
    if (!(call instanceof MethodInvocationTree invocation)) {
      return List.copyOf(((NewClassTree) call).getArguments());
    }
    List<Tree> operands = new ArrayList<>(invocation.getArguments());
    if (!Syntax.isStatic(calleeOf(call))
        && invocation.getMethodSelect() instanceof MemberSelectTree select) {
      operands.add(0, select.getExpression());
    }
    return operands;
  }

  /** The body that every call of a method runs, if it is in sight and compiles. */
  Optional<Tree> onlyBodyOf(ExecutableElement method) {
    if (Syntax.isOverridable(method) || method.getKind() != ElementKind.METHOD) {
      return Optional.empty();
    }
    return soundDeclaration(method).map(path -> ((MethodTree) path.getLeaf()).getBody());
  }

  boolean isSubtype(TypeMirror type, String className) {
    TypeElement supertype = elements.getTypeElement(className);
    return supertype != null
        && type.getKind() != TypeKind.VOID
        && types.isSubtype(types.erasure(type), types.erasure(supertype.asType()));
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
