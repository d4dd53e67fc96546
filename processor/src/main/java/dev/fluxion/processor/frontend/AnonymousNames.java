package dev.fluxion.processor.frontend;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;

/**
 * Names anonymous classes for the runtime. Javac numbers them as it types them, and goes in another
 * order through a statement that uses a class which is yet to be generated.
 */
final class AnonymousNames {
  private final Javac javac;

  AnonymousNames(Javac javac) {
    this.javac = javac;
  }

  /** A name that the runtime's {@code Members.type} finds the class by, unless none is sure to. */
  Optional<String> of(TypeElement type) {
    String binaryName = javac.binaryName(type);
    Optional<TypeElement> outer = Syntax.enclosingClass(type);
    if (outer.isEmpty() || !javac.isInSight(type)) {
      return Optional.of(binaryName);
    }
    String suffix = binaryName.substring(javac.binaryName(outer.get()).length());
    TreePath around = javac.trees.getPath(outer.get());
    // Another javac may have numbered a library's classes.
    boolean certain = type.getNestingKind() != NestingKind.ANONYMOUS
        || (!javac.storedBodies.isStored(around.getCompilationUnit()) && compiles(around));
    return of(outer.get())
        .flatMap(prefix ->
            (certain ? Optional.of(suffix) : describe(type, outer.get())).map(prefix::concat));
  }

  private Optional<String> describe(TypeElement type, TypeElement outer) {
    TreePath path = javac.trees.getPath(outer);
    List<TypeElement> alike = new ArrayList<>();
    boolean ordered = true;
    for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
      int before = alike.size();
      Syntax.forEach(member, tree -> {
        if (tree instanceof ClassTree
            && javac.findElement(tree).orElse(null) instanceof TypeElement other
            && other.getNestingKind() == NestingKind.ANONYMOUS
            && Syntax.enclosingClass(other).equals(Optional.of(outer))
            && key(other).equals(key(type))) {
          alike.add(other);
        }
      });
      ordered &= alike.size() == before || compiles(new TreePath(path, member));
    }
    alike.sort(Comparator.comparingInt(
        other -> Integer.parseInt(javac.binaryName(other).replaceAll(".*\\$", ""))));
    return ordered || alike.size() == 1
        ? Optional.of("$[" + key(type) + ":" + alike.indexOf(type) + "]")
        : Optional.empty();
  }

  private String key(TypeElement type) {
    Element home = Objects.requireNonNull(type.getEnclosingElement());
    return (home.getKind() == ElementKind.METHOD ? Syntax.name(home) : "") + ":"
        + Syntax.className(type);
  }

  private boolean compiles(TreePath path) {
    return javac.errors.in(path).isEmpty();
  }
}
