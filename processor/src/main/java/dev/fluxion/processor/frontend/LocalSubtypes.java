package dev.fluxion.processor.frontend;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.Trees;
import dev.fluxion.processor.graph.Maps;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;

/**
 * Where the host's sources may declare a local or anonymous class below some class, or a lambda of
 * it in a field. The host's trees have no types yet, so this goes by simple names.
 */
final class LocalSubtypes {
  private final Elements host;
  private final Trees trees;
  private final Collection<String> sourceClasses;
  private final Map<String, List<String>> bySupertype = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private boolean read;

  LocalSubtypes(Elements host, Trees trees, Collection<String> sourceClasses) {
    this.host = host;
    this.trees = trees;
    this.sourceClasses = sourceClasses;
  }

  /** The names of the top-level classes in which something extends or implements a simple name. */
  List<String> homesOf(String simpleName) {
    read();
    return bySupertype.getOrDefault(simpleName, List.of());
  }

  /** Whether any of the sources uses a simple name. */
  boolean isNamed(String simpleName) {
    read();
    return names.contains(simpleName);
  }

  private void read() {
    if (!read) {
      read = true;
      for (String name : sourceClasses) {
        host.getAllTypeElements(name).stream()
            .flatMap(type -> Stream.ofNullable(trees.getTree(type)))
            .forEach(tree -> search(tree, false, name));
      }
    }
  }

  private void search(Tree tree, boolean inCode, String home) {
    if (Syntax.isName(tree)) {
      names.add(simpleName(tree));
    } else if (tree instanceof NewClassTree creation && creation.getClassBody() != null) {
      Maps.add(bySupertype, simpleName(creation.getIdentifier()), home);
    } else if (inCode && tree instanceof ClassTree local) {
      Optional.ofNullable(local.getExtendsClause())
          .ifPresent(parent -> Maps.add(bySupertype, simpleName(parent), home));
      local.getImplementsClause().forEach(face -> Maps.add(bySupertype, simpleName(face), home));
    } else if (!inCode
        && tree instanceof VariableTree field
        && field.getInitializer() != null
        && Syntax.isClosure(field.getInitializer())) {
      Maps.add(bySupertype, simpleName(field.getType()), home);
    }
    Syntax.children(tree)
        .forEach(child -> search(child, inCode || !(tree instanceof ClassTree), home));
  }

  private static String simpleName(Tree type) {
    if (type instanceof ParameterizedTypeTree generic) {
      return simpleName(generic.getType());
    } else if (type instanceof AnnotatedTypeTree annotated) {
      return simpleName(annotated.getUnderlyingType());
    }
    return type instanceof MemberSelectTree qualified
        ? qualified.getIdentifier().toString()
        : type.toString();
  }
}
