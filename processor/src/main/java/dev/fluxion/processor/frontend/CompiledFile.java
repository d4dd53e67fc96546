package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.stored.Signpost;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import javax.tools.JavaFileObject;

/** What one of the host's source files declares and uses, noted while javac has it typed. */
final class CompiledFile {
  final JavaFileObject file;
  final String module;
  final NavigableSet<String> topLevelClasses = new TreeSet<>();
  final NavigableSet<String> classFiles = new TreeSet<>();
  final NavigableSet<String> facts = new TreeSet<>();

  /** Its top-level and member classes, each with its supertypes. */
  final Map<String, Set<String>> declared = new TreeMap<>();

  /** The supertypes of its lambdas and its local and anonymous classes. */
  final Set<String> implementedLocally = new HashSet<>();

  /** The classes that it names, or whose members it uses. */
  final Set<String> used = new HashSet<>();

  /** The classes whose overridable methods it calls. */
  final Set<String> dispatchedOn = new HashSet<>();

  /** The signposts that lead to each of its classes that has rules. */
  final Map<String, List<Signpost>> rules = new HashMap<>();

  private final Trees trees;
  private final Types types;
  private final RuleReader reader;

  CompiledFile(JavaFileObject file, String module, Trees trees, Types types) {
    reader = new RuleReader(types);
    this.file = file;
    this.module = module;
    this.trees = trees;
    this.types = types;
  }

  /** Notes a top-level class. Its trees may be too deep for recursion on the compiler's stack. */
  void add(TreePath top, TypeElement type) {
    topLevelClasses.add(type.getQualifiedName().toString());
    declare(type);
    Deque<Tree> pending = new ArrayDeque<>(List.of(top.getLeaf()));
    while (!pending.isEmpty()) {
      Tree tree = pending.pop();
      note(new TreePath(top, tree));
      Syntax.children(tree).forEach(pending::push);
    }
  }

  private void declare(TypeElement type) {
    declared.put(type.getQualifiedName().toString(), Subtypes.above(type));
    for (Rule rule : reader.soundRulesIn(type)) {
      Maps.add(rules, type.getQualifiedName().toString(), reader.signpostTo(rule.target()));
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::declare);
  }

  private void note(TreePath path) {
    Tree tree = path.getLeaf();
    if ((Syntax.isClosure(tree) || tree instanceof ClassTree)
        && trees.getTypeMirror(path) instanceof DeclaredType type
        && type.asElement() instanceof TypeElement implemented) {
      implementedLocally.add(implemented.getQualifiedName().toString());
      implementedLocally.addAll(Subtypes.above(implemented));
    }
    Element element = Syntax.refers(tree) ? trees.getElement(path) : null;
    if (element instanceof TypeElement type) {
      used.add(type.getQualifiedName().toString());
    } else if (element != null && element.getEnclosingElement() instanceof TypeElement owner) {
      noteMember(element, owner);
    }
  }

  private void noteMember(Element member, TypeElement owner) {
    String className = owner.getQualifiedName().toString();
    used.add(className);
    if (member instanceof VariableElement field && !Facts.isJdk(className)) {
      Facts.constant(field).ifPresent(facts::add);
    } else if (member instanceof ExecutableElement method) {
      Facts.call(method, types).ifPresent(facts::add);
      if (method.getKind() == ElementKind.METHOD
          && Stream.of(Modifier.STATIC, Modifier.PRIVATE, Modifier.FINAL)
              .noneMatch(method.getModifiers()::contains)
          && !className.equals(Object.class.getName())) {
        dispatchedOn.add(className);
      }
    }
  }
}
