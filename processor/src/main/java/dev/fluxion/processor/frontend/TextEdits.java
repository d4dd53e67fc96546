package dev.fluxion.processor.frontend;

import com.sun.source.tree.Tree;
import dev.fluxion.processor.graph.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Changes to a range of source text, which give a template. */
final class TextEdits {
  private final List<Edit> edits = new ArrayList<>();
  private final SourceFile source;

  private record Edit(int from, int to, List<Template.Part> parts) {}

  TextEdits(SourceFile source) {
    this.source = source;
  }

  /** Edits that start at one place apply in the order in which they were made. */
  void replace(int from, int to, Object... pieces) {
    edits.add(new Edit(from, to, Template.parts(pieces)));
  }

  void replace(Tree tree, Object... pieces) {
    replace(source.start(tree), source.end(tree), pieces);
  }

  void before(Tree tree, Object... pieces) {
    replace(source.start(tree), source.start(tree), pieces);
  }

  void after(Tree tree, Object... pieces) {
    replace(source.end(tree), source.end(tree), pieces);
  }

  /** The edited text of a tree, moved to the left margin. */
  List<Template.Part> applyTo(Tree tree) {
    List<Template.Part> parts = new ArrayList<>();
    int position = source.start(tree);
    String margin = "\n" + source.indentationAt(position);
    // Moving some lines of a text block and not others would change the string.
    boolean hasTextBlock = source.text().substring(position, source.end(tree)).contains("\"\"\"");
    UnaryOperator<String> tidy = text -> {
      String lines = text.replace("\r\n", "\n").replace('\r', '\n');
      return hasTextBlock ? lines : lines.replace(margin, "\n");
    };
    edits.sort(Comparator.comparingInt(Edit::from));
    for (Edit edit : edits) {
      // Variables declared together share one tree for their type, so its edit comes twice.
      if (edit.from() >= position) {
        parts.add(new Template.Text(tidy.apply(source.text().substring(position, edit.from()))));
        parts.addAll(edit.parts());
        position = edit.to();
      }
    }
    parts.add(new Template.Text(tidy.apply(source.text().substring(position, source.end(tree)))));
    return parts;
  }
}
