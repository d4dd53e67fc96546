package dev.fluxion.processor.frontend;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/**
 * Finds the lambdas that a constant's initialiser makes and that nothing can replace: the constant
 * itself, and those in its final fields and immutable collections. Each is known by its identity.
 */
final class ConstantLambdas {
  private static final ObjectType CLOSURES = ObjectType.runtime("Closures");

  private final Tracer tracer;
  private final Javac javac;
  private final List<Found> found = new ArrayList<>();

  /** A lambda, and the code that gives its one instance. */
  record Found(ExpressionTree tree, Supplier<List<Template.Part>> identity) {}

  private ConstantLambdas(Tracer tracer) {
    this.tracer = tracer;
    javac = tracer.javac;
  }

  static List<Found> in(Tracer tracer, VariableElement constant, VariableTree declaration) {
    ConstantLambdas search = new ConstantLambdas(tracer);
    search.visit(
        declaration.getInitializer(),
        () -> tracer.bridges.getter(constant, Syntax.owner(constant)).uncast().parts());
    return search.found;
  }

  private void visit(ExpressionTree tree, Supplier<List<Template.Part>> value) {
    if (Syntax.isClosure(tree)) {
      if (!(tree instanceof MemberReferenceTree reference)
          || Receivers.namesType(javac, reference.getQualifierExpression())) {
        found.add(new Found(tree, value));
      }
    } else if (tree instanceof NewClassTree creation && creation.getEnclosingExpression() == null) {
      ExecutableElement constructor = javac.calleeOf(creation);
      if (!constructor.isVarArgs()) {
        for (Factories.Copy copy : keptBy(constructor)) {
          visit(
              creation.getArguments().get(copy.parameter()),
              () -> fieldOf(tracer.fields.of(copy.field()), value.get()));
        }
      }
    } else if (tree instanceof MethodInvocationTree call) {
      visitCollection(javac.calleeOf(call), call.getArguments(), value);
    }
  }

  private void visitCollection(
      ExecutableElement factory,
      List<? extends ExpressionTree> arguments,
      Supplier<List<Template.Part>> value) {
    String name = Syntax.owner(factory).getQualifiedName() + "." + Syntax.name(factory);
    for (int i = 0; i < arguments.size(); i++) {
      if (name.equals("java.util.List.of")) {
        visitElement(arguments.get(i), value, Value.integer(i));
      } else if (name.equals("java.util.Map.of")
          && i % 2 == 1
          && arguments.get(i - 1) instanceof LiteralTree key
          && key.getValue() instanceof String text) {
        visitElement(arguments.get(i), value, Value.text(text));
      }
    }
  }

  private void visitElement(
      ExpressionTree tree, Supplier<List<Template.Part>> collection, Value key) {
    visit(
        tree,
        () -> Template.parts(
            CLOSURES, ".element(", collection.get(), ", ", new Template.Constant(key), ")"));
  }

  private static List<Template.Part> fieldOf(Field field, List<Template.Part> object) {
    List<Template.Part> holder = Template.parts(
        "(",
        Template.cast(Objects.requireNonNull(field.holder()), CLOSURES, ".widen(", object, ")")
            .parts(),
        ")");
    return field.getter().uncast().filled(position -> holder);
  }

  /** The final fields that get a constructor's arguments as they are. */
  private List<Factories.Copy> keptBy(ExecutableElement constructor) {
    TreePath path = javac.soundDeclaration(constructor).orElse(null);
    if (path == null) {
      return List.of();
    }
    MethodTree declaration = (MethodTree) path.getLeaf();
    List<Factories.Copy> copies = Records.ofCanonical(tracer, constructor)
        .map(Records::copies)
        .orElseGet(() -> declaration.getBody().getStatements().stream()
            .flatMap(statement -> Factories.copyIn(javac, statement, constructor).stream())
            .toList());
    Set<Element> assigned = Syntax.treesIn(declaration)
        .flatMap(tree -> Syntax.assignedBy(tree).flatMap(javac::findElement).stream())
        .collect(Collectors.toSet());
    return Lists.filter(
        copies,
        copy -> copy.field().getModifiers().contains(Modifier.FINAL)
            && !assigned.contains(constructor.getParameters().get(copy.parameter())));
  }
}
