package dev.fluxion.processor.frontend;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.tree.VariableTree;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/**
 * Rewrites the copied source in which a class decides what happens, where the generated class
 * cannot name that class. Elsewhere its supertype stands in for it.
 */
final class HiddenClassEdits {
  private static final ObjectType THROWABLE = ObjectType.of("java.lang", "Throwable");
  private static final ObjectType ARRAY = ObjectType.of("java.lang.reflect", "Array");

  private final MethodTrace trace;
  private final Javac javac;
  private final SourceFile source;
  private final SourceCopier copier;
  private final TextEdits edits;

  /** The pattern variables that have become arrays of one element. */
  private final Set<Element> wrapped = new HashSet<>();

  private int attempts;

  HiddenClassEdits(MethodTrace trace, SourceCopier copier, TextEdits edits) {
    this.trace = trace;
    this.copier = copier;
    this.edits = edits;
    javac = trace.javac;
    source = trace.source;
  }

  /** Copies a tree and all below it if it needs a hidden class, and tells whether it did. */
  boolean rewrite(Tree tree) {
    if (Usage.local(javac, tree).filter(wrapped::contains).isPresent()) {
      edits.replace(
          tree, "((", trace.typeOf(tree), ") " + Syntax.name(javac.elementOf(tree)) + "[0])");
    } else if (tree instanceof MemberReferenceTree reference
        && reference.getMode() == MemberReferenceTree.ReferenceMode.NEW
        && reference.getQualifierExpression() instanceof ArrayTypeTree array
        && isHidden(array)) {
      String length = trace.unusedName("length");
      edits.replace(tree, length + " -> ", allocation(javac.typeOf(array), 1), length + "))");
    } else if (tree instanceof InstanceOfTree test
        && test.getType() != null
        && isHidden(test.getType())) {
      instanceOf(test);
    } else if (tree instanceof TypeCastTree cast && isHidden(tree)) {
      list(
          tree,
          Template.parts(
              "((", trace.typeOf(tree).erasure(), ") ", classOf(javac.typeOf(tree)), ".cast("),
          List.of(cast.getExpression()),
          List.of("))"));
    } else if (tree instanceof NewArrayTree array && isHidden(tree)) {
      newArray(array);
    } else if (tree instanceof TryTree attempt) {
      attempt(attempt);
    } else if (tree instanceof SwitchTree choice && isHidden(choice.getExpression())) {
      enumSwitch(tree, choice.getExpression(), choice.getCases());
    } else if (tree instanceof SwitchExpressionTree choice && isHidden(choice.getExpression())) {
      enumSwitch(tree, choice.getExpression(), choice.getCases());
    } else {
      boolean needsClass = Syntax.isClosure(tree)
          || tree instanceof BindingPatternTree
          || tree.getKind().name().equals("DECONSTRUCTION_PATTERN");
      if (needsClass && isHidden(tree)) {
        refuse(tree);
      }
      return false;
    }
    return true;
  }

  private boolean isHidden(Tree typed) {
    return copier.isHidden(javac.typeOf(typed));
  }

  private void refuse(Tree typed) {
    String use = Syntax.isClosure(typed) ? "a lambda" : "a pattern or switch";
    copier.refuse(typed, use + " of the private or local type " + javac.typeOf(typed));
  }

  private List<Template.Part> classOf(TypeMirror type) {
    return trace.tracer.bridges.classObject(type);
  }

  private void instanceOf(InstanceOfTree test) {
    List<Template.Part> isInstance =
        Template.parts(classOf(javac.typeOf(test.getType())), ".isInstance(");
    int subjectEnd = source.end(test.getExpression());
    if (test.getPattern() instanceof BindingPatternTree binding
        && !binding.getVariable().getName().isEmpty()) {
      // Java 17 has no pattern that binds any object, but it has one for an array that holds it.
      String name = binding.getVariable().getName().toString();
      Type objects = new ArrayType(ObjectType.OBJECT);
      wrapped.add(javac.elementOf(binding.getVariable()));
      edits.before(test, "((", ObjectType.OBJECT, ") new ", objects, " {");
      copier.visit(test.getExpression());
      edits.replace(
          subjectEnd,
          source.end(test),
          "} instanceof ",
          objects,
          " " + name + " && ",
          isInstance,
          name + "[0]))");
    } else {
      edits.before(test, isInstance);
      copier.visit(test.getExpression());
      edits.replace(subjectEnd, source.end(test), ")");
    }
  }

  /** The start of an expression that makes an array, up to its first length. */
  private List<Template.Part> allocation(TypeMirror type, int lengths) {
    TypeMirror element = type;
    for (int i = 0; i < lengths; i++) {
      element = TypeMapper.component(element);
    }
    return Template.parts(
        "((", trace.types.erasure(type), ") ", ARRAY, ".newInstance(", classOf(element), ", ");
  }

  private void newArray(NewArrayTree tree) {
    TypeMirror type = javac.typeOf(tree);
    Type erased = trace.types.erasure(type);
    if (tree.getInitializers() == null) {
      list(
          tree, allocation(type, tree.getDimensions().size()), tree.getDimensions(), List.of("))"));
      return;
    }
    list(
        tree,
        Template.parts(
            "((", erased, ") ", ObjectType.of("java.util", "Arrays"), ".copyOf(new ", erased, " {"),
        tree.getInitializers(),
        Template.parts(
            "}, " + tree.getInitializers().size() + ", (",
            ObjectType.of("java.lang", "Class"),
            ") ",
            classOf(type),
            "))"));
  }

  /** Replaces a tree by some of its parts, with commas between them. */
  private void list(Tree tree, List<?> opening, List<? extends Tree> items, List<?> closing) {
    int position = source.start(tree);
    edits.before(tree, opening);
    for (Tree item : items) {
      edits.replace(position, source.start(item), position == source.start(tree) ? "" : ", ");
      copier.visit(item);
      position = source.end(item);
    }
    edits.replace(position, source.end(tree), closing);
  }

  /** Switches on the names of a hidden enum's constants. */
  private void enumSwitch(Tree tree, ExpressionTree selector, List<? extends CaseTree> cases) {
    if (Labels.areEnhanced(cases)) {
      refuse(selector);
      return;
    }
    edits.before(selector, "(((", ObjectType.of("java.lang", "Enum"), ") ");
    copier.visit(selector);
    edits.after(selector, ").name())");
    for (CaseTree code : cases) {
      code.getExpressions()
          .forEach(
              label -> edits.replace(label, "\"" + Syntax.name(javac.elementOf(label)) + "\""));
      boolean rule = code.getCaseKind() == CaseTree.CaseKind.RULE;
      (rule ? List.of(code.getBody()) : code.getStatements()).forEach(copier::visit);
    }
    if (tree instanceof SwitchExpressionTree
        && cases.stream().noneMatch(code -> code.getExpressions().isEmpty())) {
      int close = source.end(tree) - 1;
      boolean rules = cases.get(0).getCaseKind() == CaseTree.CaseKind.RULE;
      ObjectType error = ObjectType.of("java.lang", "IncompatibleClassChangeError");
      edits.replace(close, close, rules ? "default ->" : "default:", " throw new ", error, "(); ");
    }
  }

  private void attempt(TryTree tree) {
    attempts++;
    String failure = trace.unusedName("failure") + attempts;
    List<Template.Part> rethrow =
        Template.parts("{ throw ", ObjectType.runtime("Members"), ".rethrow(" + failure + "); }");
    List<Template.Part> catchAll = Template.parts("catch (", THROWABLE, " " + failure + ") ");
    // The close() of the interface that stands in for a resource's class may throw anything.
    boolean guarded = tree.getResources().stream().anyMatch(this::isHidden);
    edits.before(tree, guarded ? "try { " : "");
    tree.getResources().forEach(this::resource);
    copier.visit(tree.getBlock());
    List<? extends CatchTree> handlers = tree.getCatches();
    if (handlers.stream().flatMap(h -> caught(h).stream()).anyMatch(this::isHidden)) {
      edits.before(handlers.get(0), catchAll, "{ ");
      handlers.forEach(handler -> handler(handler, failure));
      edits.after(handlers.get(handlers.size() - 1), rethrow, " }");
    } else {
      handlers.forEach(copier::visit);
    }
    if (tree.getFinallyBlock() != null) {
      copier.visit(tree.getFinallyBlock());
    }
    if (guarded) {
      edits.after(tree, " } ", catchAll, rethrow);
    }
  }

  private void resource(Tree tree) {
    if (tree instanceof VariableTree variable && isHidden(tree)) {
      ObjectType closeable = ObjectType.of("java.lang", "AutoCloseable");
      Tree value = variable.getInitializer();
      edits.replace(
          source.start(tree),
          source.start(value),
          closeable,
          " " + nameOf(variable) + " = (",
          closeable,
          ") (");
      copier.visit(value);
      edits.after(value, ")");
    } else {
      copier.visit(tree);
    }
  }

  private static String nameOf(VariableTree variable) {
    return variable.getName().isEmpty() ? "_" : variable.getName().toString();
  }

  private static List<? extends Tree> caught(CatchTree handler) {
    Tree type = handler.getParameter().getType();
    return type instanceof UnionTypeTree union ? union.getTypeAlternatives() : List.of(type);
  }

  /** Makes a handler one arm of a chain of tests on what was caught. */
  private void handler(CatchTree handler, String failure) {
    List<Template.Part> test = new ArrayList<>();
    for (Tree type : caught(handler)) {
      test.addAll(Template.parts(
          test.isEmpty() ? "" : " || ",
          classOf(javac.typeOf(type)),
          ".isInstance(" + failure + ")"));
    }
    VariableTree parameter = handler.getParameter();
    Type type = trace.typeOf(parameter).erasure();
    edits.replace(
        source.start(handler),
        source.start(handler.getBlock()),
        "if (",
        test,
        ") { ",
        type,
        " " + nameOf(parameter) + " = (",
        type,
        ") " + failure + "; ");
    copier.visit(handler.getBlock());
    edits.after(handler, " } else ");
  }
}
