package dev.fluxion.processor.frontend;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Origin;
import javax.tools.Diagnostic;

/** A tree that an error can point at. */
public record TreeSite(Tree tree, CompilationUnitTree unit) implements Origin.Site {

  /** Reports an error through the host compiler, which accepts the private compiler's trees. */
  public static void report(Trees hostTrees, Problem problem) {
    TreeSite site = (TreeSite) problem.origin().site();
    hostTrees.printMessage(Diagnostic.Kind.ERROR, problem.text(), site.tree, site.unit);
  }

  /** Prints a note in the same way. */
  public static void note(Trees hostTrees, Origin origin, String text) {
    TreeSite site = (TreeSite) origin.site();
    hostTrees.printMessage(Diagnostic.Kind.NOTE, text, site.tree, site.unit);
  }
}
