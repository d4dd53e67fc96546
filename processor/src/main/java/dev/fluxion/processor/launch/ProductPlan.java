package dev.fluxion.processor.launch;

import dev.fluxion.processor.formula.Indexing;
import dev.fluxion.processor.formula.Polynomial;
import dev.fluxion.processor.formula.Product;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Formula;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The function that checks a formula's indices, and tells the runtime's {@code Products} what it multiplies. */
public final class ProductPlan {
  private static final Type PRODUCTS = ObjectType.tensor("Products");

  private final Builder builder;
  private final Lowering lowering;
  private final Formula formula;
  private final Value products;

  private ProductPlan(Formula formula, Builder builder) {
    this.builder = builder;
    this.formula = formula;
    lowering = new Lowering(formula, builder);
    products = lowering.parameter(PRODUCTS, "products", Operand.of(Operand.Kind.PRODUCTS));
  }

  /** The function for a normal form that is a sum of products. */
  public static Optional<KernelCode.Function> of(Formula formula, UnaryOperator<Program> finish) {
    List<Product> terms = Product.allOf(new Indexing(formula));
    if (terms.isEmpty()) {
      return Optional.empty();
    }
    Builder builder = new Builder(formula.origin(), Role.DERIVED);
    Map<Value, Operand> operands = new LinkedHashMap<>();
    List<Node> nodes = builder.collect(() -> {
      ProductPlan plan = new ProductPlan(formula, builder);
      if (new EarlyChecks(plan.lowering, builder).areAll()) {
        terms.forEach(plan::describe);
        operands.putAll(plan.lowering.parameters());
      }
    });
    return Optional.of(operands)
        .filter(described -> !described.isEmpty())
        .map(described -> KernelCode.Function.of(
            finish.apply(
                Lowering.function(formula, described.keySet(), new Region(nodes, List.of()))),
            described));
  }

  private void describe(Product product) {
    List<Value> variables = Lists.concat(formula.indices(), product.summed());
    UnaryOperator<Polynomial> origin = index -> index.without(variables);
    tell(
        "add",
        positionOf(product.left()),
        address(product.left(), origin),
        positionOf(product.right()),
        address(product.right(), origin));
    for (Value variable : variables) {
      Value count = lowering.countOf(variable);
      tell(
          "along",
          product.box().from(builder, variable, count, lowering::invariant),
          product.box().to(builder, variable, count, lowering::invariant),
          address(product.left(), index -> index.factorOf(variable)),
          address(product.right(), index -> index.factorOf(variable)));
    }
  }

  private Value positionOf(Node read) {
    return Value.integer(formula.inputs().indexOf(read.operand(0)));
  }

  /** An address is linear in the indices, so that of their factors is a stride. */
  private Value address(Node read, UnaryOperator<Polynomial> part) {
    return lowering.address(
        read,
        Lists.map(
            lowering.indexing().affineIndices(read).orElseThrow(),
            index -> part.apply(index).emit(builder, Scalar.INT, lowering::invariant)));
  }

  private void tell(String method, Value... arguments) {
    Template call = Template.call(Template.TIGHT, method, 1, arguments.length + 1);
    builder.node(
        new Foreign(call, Conduct.PURE, "Products." + method),
        Lists.concat(List.of(products), List.of(arguments)),
        List.of());
  }
}
