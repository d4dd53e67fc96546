package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.graph.Maps;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** Finds why a tree cannot be traced as written: it does not compile, or it is not the code that runs. */
final class CompileErrors implements DiagnosticListener<JavaFileObject> {
  private final Javac javac;
  private final Map<URI, List<Diagnostic<? extends JavaFileObject>>> reported = new HashMap<>();
  private boolean hasMetAny;

  CompileErrors(Javac javac) {
    this.javac = javac;
  }

  @Override
  public void report(Diagnostic<? extends JavaFileObject> diagnostic) {
    if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() != null) {
      Maps.add(reported, diagnostic.getSource().toUri(), diagnostic);
    }
  }

  /** The first error within a declaration. */
  Optional<Problem> in(TreePath declaration) {
    return in(javac.source(declaration), declaration.getLeaf());
  }

  Optional<Problem> in(SourceFile file, Tree tree) {
    Optional<Problem> error = reportedIn(file, tree)
        .or(() -> missingTypeIn(file, tree))
        .or(() -> javac.storedBodies.driftIn(file, tree))
        .or(() -> javac.lombok.changeIn(file, tree));
    hasMetAny |= error.isPresent() && !javac.storedBodies.isStored(file.unit());
    return error;
  }

  /** Whether an error has been found in the user's own source. */
  boolean hasMetAny() {
    return hasMetAny;
  }

  private Optional<Problem> reportedIn(SourceFile file, Tree tree) {
    return reported.getOrDefault(file.unit().getSourceFile().toUri(), List.of()).stream()
        .filter(e -> e.getPosition() >= file.start(tree) && e.getPosition() < file.end(tree))
        .filter(e -> !javac.storedBodies.excuses(file, tree, e.getPosition()))
        .findFirst()
        .map(error -> Message.UNRESOLVED.at(
            file.origin(file.innermostAt(tree, error.getPosition())), summary(error)));
  }

  private static String summary(Diagnostic<?> error) {
    return error.getMessage(Locale.ROOT).strip().replaceAll("\\s+", " ");
  }

  /** Javac reports a missing class where it is named, and is silent where its values are used. */
  private Optional<Problem> missingTypeIn(SourceFile file, Tree tree) {
    return Syntax.treesIn(tree)
        .filter(part -> part instanceof ExpressionTree
            && isMissing(javac.typeOf(part))
            && !javac.storedBodies.excuses(file, tree, file.start(part)))
        .findFirst()
        .map(part ->
            Message.UNRESOLVED.at(file.origin(part), "the type of " + part + " is missing"));
  }

  private static boolean isMissing(@Nullable TypeMirror type) {
    if (type == null) {
      return false;
    }
    return switch (type.getKind()) {
      case ERROR -> true;
      case ARRAY -> isMissing(TypeMapper.component(type));
      case DECLARED ->
        ((DeclaredType) type).getTypeArguments().stream().anyMatch(CompileErrors::isMissing);
      default -> false;
    };
  }
}
