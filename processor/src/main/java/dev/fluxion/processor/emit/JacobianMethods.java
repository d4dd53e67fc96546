package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.jacobian.JacobianPasses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes {@code fJacobian} and {@code fSparseJacobian}, for a method whose inputs are plain numbers. */
final class JacobianMethods {
  private static final String RERUNS =
      "\n\n<p>It may run the method several times. Array arguments that it writes are put back"
          + "\nin between, but its other effects are repeated. If two runs give different results, it throws"
          + "\n{@link IllegalStateException}.";

  private static final ObjectType PATTERN = ObjectType.runtime("SparsityPattern");
  private static final ClassName SPARSE = TypeNames.runtime("SparseJacobians");

  private final GeneratedClass target;
  private final Derivation derivation;
  private final Signature signature;
  private final JacobianPasses passes;
  private final String original;
  private final List<Holder.Component> dense;
  private final ClassName denseHolder;
  private final JacobianCalls calls;

  JacobianMethods(GeneratedClass target, Derivation derivation, JacobianPasses passes) {
    this.target = target;
    this.derivation = derivation;
    this.passes = passes;
    signature = derivation.signature();
    original = derivation.original();
    dense = denseComponents(signature, Shape::type);
    denseHolder = Holder.add(
        target, signature, "Jacobian", "The value and the Jacobian of " + original, dense);
    calls = new JacobianCalls(target, derivation, passes, denseHolder, dense);
  }

  /** The value, and an array of derivatives for each input. */
  static List<Holder.Component> denseComponents(Signature signature, Function<Shape, Type> types) {
    return Holder.Component.withValue(
        signature,
        shape -> new ArrayType(types.apply(shape)),
        "the derivatives by %s, one for each output");
  }

  void write() {
    dense();
    List<Holder.Component> sparse = Holder.Component.withValue(
        signature,
        shape -> ObjectType.runtime("SparseMatrix"),
        "the derivatives by %s, in compressed rows");
    sparse.add(
        new Holder.Component("pattern", PATTERN, "the pattern, which may serve for other points"));
    ClassName sparseHolder = Holder.add(
        target,
        signature,
        "SparseJacobian",
        "The value and the sparse Jacobian of " + original,
        sparse);
    sparse(sparseHolder, sparse, false);
    sparse(sparseHolder, sparse, true);
  }

  private void dense() {
    ApiMethod method = new ApiMethod(
        derivation, target, "Jacobian", "Computes " + original + " and its Jacobian." + RERUNS);
    declareArguments(method);
    if (passes.columns().isEmpty()) {
      method.finish(
          denseHolder, "the value and the Jacobian", calls.wholeJacobian(method.arguments));
    } else {
      finish(
          method, denseHolder, dense, CodeBlock.of("$L.dense()", calls.driver(method.arguments)));
    }
  }

  private void sparse(ClassName holder, List<Holder.Component> components, boolean takesPattern) {
    String summary = "Computes " + original + " and its Jacobian in compressed rows, "
        + (takesPattern ? "with a known pattern." : "and finds their pattern.");
    ApiMethod method = new ApiMethod(derivation, target, "SparseJacobian", summary + RERUNS);
    CodeBlock given = takesPattern
        ? method.addRequired(
            PATTERN, "pattern", "from a call that took the same branches and used the same indices")
        : null;
    declareArguments(method);
    String sparse = method.local("sparse");
    String identity = target.name.packageName()
        + (target.name.packageName().isEmpty() ? "" : ".")
        + derivation.method()
        + signature.parameters().stream()
            .map(p -> p.type().toString())
            .collect(Collectors.joining(", ", "(", ")"));
    method.statement(
        "$1T $2L = new $1T($3L, $4L)",
        SPARSE,
        sparse,
        calls.driver(method.arguments),
        Code.text(identity));
    List<ApiMethod.Argument> inputs =
        Lists.filter(method.arguments, a -> a.parameter().active());
    List<CodeBlock> operands = new ArrayList<>();
    operands.add(given != null ? given : CodeBlock.of("$L.find($L)", sparse, calls.search(method)));
    operands.add(
        CodeBlock.of("$L", inputs.stream().anyMatch(input -> input.use().written())));
    inputs.forEach(input -> operands.add(Code.text(input.name())));
    finish(
        method, holder, components, CodeBlock.of("$L.evaluate($L)", sparse, Code.commas(operands)));
  }

  private static void declareArguments(ApiMethod method) {
    method.arguments.forEach(method::add);
    method.checkArguments();
    method.checkOverlaps(false);
  }

  /** Takes a call that gives the components in an array. */
  private static void finish(
      ApiMethod method, ClassName holder, List<Holder.Component> components, CodeBlock call) {
    String results = method.local("results");
    method.statement("$T[] $L =$W$L", Object.class, results, call);
    List<CodeBlock> values = IntStream.range(0, components.size())
        .mapToObj(
            i -> CodeBlock.of("($T) $L[$L]", TypeNames.of(components.get(i).type()), results, i))
        .toList();
    method.finish(
        holder,
        "the value and the Jacobian",
        Holder.constructor(holder).apply(values).orElseThrow());
  }
}
