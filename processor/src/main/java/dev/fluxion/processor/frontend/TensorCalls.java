package dev.fluxion.processor.frontend;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Value;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Traces calls of the tensor API. Its few primitives are operations of the graph, and all else is
 * traced from the runtime's own source, which the processor holds among its models.
 */
final class TensorCalls {
  private static final String PACKAGE = TensorOp.TENSOR.packageName();
  private static final List<String> MODELS = List.of(
      "ActivationFormulas",
      "ArithmeticFormulas",
      "CreationFormulas",
      "LayerFormulas",
      "ReductionFormulas",
      "ShapeFormulas",
      "Reduce");

  private final Tracer tracer;

  TensorCalls(Tracer tracer) {
    this.tracer = tracer;
  }

  static boolean isTensor(TypeMirror type) {
    return type instanceof DeclaredType declared
        && Contents.isNamed(declared.asElement(), TensorOp.TENSOR.binaryName());
  }

  /** Whether a call closes a temporary of a shipped operation. Generated code frees those by itself. */
  static boolean closesTemporary(CallSite site) {
    return Models.isModel(site.caller())
        && isTensor(Syntax.owner(site.method()).asType())
        && Syntax.name(site.method()).equals("close");
  }

  /** Whether a method is a {@code get}. Indices that are written out need no array, however many they are. */
  static boolean readsElement(ExecutableElement method) {
    return isTensor(Syntax.owner(method).asType()) && Syntax.name(method).equals("get");
  }

  /** What stands for a call, unless it is foreign code like any other. */
  Optional<Op> of(CallSite site) {
    ExecutableElement method = site.method();
    if (!tracer.javac.packageOf(method).equals(PACKAGE) || method.getKind() != ElementKind.METHOD) {
      return Optional.empty();
    }
    String name = Syntax.name(Syntax.owner(method)) + "." + Syntax.name(method);
    return Optional.ofNullable(
            switch (name) {
              case "Tensor.rank" -> TensorOp.RANK;
              case "Tensor.size" -> TensorOp.SIZE;
              case "Tensor.count" -> TensorOp.COUNT;
              case "Tensor.get" ->
                method.isVarArgs() ? glue(method, TensorCalls::getAny) : TensorOp.READ;
              case "Primitives.flat" -> TensorOp.READ_FLAT;
              case "Shapes.of" ->
                isTensor(method.getParameters().get(0).asType()) ? TensorOp.SHAPE : null;
              case "Tensor.item" -> glue(method, TensorCalls::item);
              case "Tensor.toArray" -> toArray(method, Scalar.DOUBLE);
              case "Tensor.toFloatArray" -> toArray(method, Scalar.FLOAT);
              case "Tensor.of" -> glue(method, TensorCalls::copyOf);
              case "Primitives.conform" ->
                glue(
                    method,
                    (builder, operands) ->
                        List.of(builder.value(TensorOp.CONFORM, TensorOp.TENSOR, operands)));
              case "Tensor.compute" ->
                glue(method, (builder, operands) -> compute(builder, method, operands));
              case "Primitives.fill" ->
                glue(
                    method,
                    (builder, operands) -> tabulate(
                        builder, method, TensorOp.TABULATE_FLAT, operands.get(0), operands.get(1)));
              default -> (Op) null;
            })
        .or(() -> modelOf(method)
            .map(model -> glue(
                method,
                (builder, operands) -> tracer.callees.call(
                    builder,
                    tracer.callees.of(model),
                    operands,
                    tracer.invocations.resultsOf(method)))))
        .or(() -> conductOf(name)
            .map(conduct ->
                new Foreign(tracer.invocations.of(site), conduct, Syntax.describe(method))));
  }

  private static Optional<Conduct> conductOf(String name) {
    return Optional.ofNullable(
        switch (name) {
          case "Tensor.close" -> Conduct.of(Conduct.Trait.CLOSES);
          case "Tensor.device", "Tensor.elementType" ->
            Conduct.of(Conduct.Trait.MEASURES, Conduct.Trait.FINDS);
          case "Tensor.toString",
              "Tensor.argMax",
              "Shapes.on",
              "Shapes.ofFloats",
              "Shapes.ofDoubles" -> Conduct.MEASURING;
          case "Tensor.shape" -> Conduct.OF_SHAPES;
          default ->
            name.startsWith("Shapes.")
                ? Conduct.OF_SHAPES
                : name.startsWith("Device.") ? Conduct.of(Conduct.Trait.FINDS) : null;
        });
  }

  private Op glue(ExecutableElement method, Callees.Code code) {
    return new Control.Call(tracer.callees.once(
        method, () -> tracer.callees.glue(CallSite.of(method), Procedure.Kind.TENSOR, code)));
  }

  /** The static method with the same name that takes a call's receiver and arguments. */
  private Optional<ExecutableElement> modelOf(ExecutableElement method) {
    if (!Syntax.name(Syntax.owner(method)).matches("Tensor|Reduce")) {
      return Optional.empty();
    }
    List<String> wanted = Lists.map(Bridges.operandTypes(method), tracer.types::descriptor);
    return MODELS.stream()
        .flatMap(name ->
            ElementFilter.methodsIn(tracer.javac.model(name).orElseThrow().getEnclosedElements())
                .stream())
        .filter(model -> Syntax.name(model).equals(Syntax.name(method))
            && Lists.map(Bridges.operandTypes(model), tracer.types::descriptor).equals(wanted))
        .findFirst();
  }

  private static List<Value> getAny(Builder builder, List<Value> operands) {
    Value position = builder.value(TensorClass.measuring("position", 2), Scalar.INT, operands);
    return List.of(builder.value(TensorOp.READ_FLAT, Scalar.DOUBLE, operands.get(0), position));
  }

  private static List<Value> item(Builder builder, List<Value> operands) {
    builder.effect(TensorClass.REQUIRE_ITEM, operands.get(0));
    return List.of(
        builder.value(TensorOp.READ_FLAT, Scalar.DOUBLE, operands.get(0), Value.integer(0)));
  }

  private Op toArray(ExecutableElement method, Scalar element) {
    return glue(
        method,
        (builder, operands) ->
            List.of(builder.value(TensorOp.TO_ARRAY, new ArrayType(element), operands)));
  }

  private static List<Value> copyOf(Builder builder, List<Value> operands) {
    Value data = operands.get(0);
    Value holdsFloats = Value.constant(Scalar.BOOLEAN, data.type().element() == Scalar.FLOAT);
    Value outline = builder.value(
        TensorClass.measuring("outlineFor", 3),
        TensorOp.TENSOR,
        builder.length(data),
        holdsFloats,
        operands.get(1));
    return List.of(TensorClass.copyOf(builder, data, outline.suggestName("shape")));
  }

  private List<Value> compute(Builder builder, ExecutableElement method, List<Value> operands) {
    int rank = operands.size() - 1;
    Value outline = builder.value(TensorOp.OUTLINE, TensorOp.TENSOR, operands.subList(0, rank));
    return tabulate(builder, method, TensorOp.TABULATE, outline, operands.get(rank));
  }

  /** One call stands for all elements, which is enough for linking to find the formula's code. */
  private List<Value> tabulate(
      Builder builder, ExecutableElement method, TensorOp op, Value outline, Value formula) {
    TypeMirror type =
        method.getParameters().get(method.getParameters().size() - 1).asType();
    ExecutableElement at = ElementFilter.methodsIn(
            tracer.javac.types.asElement(type).getEnclosedElements())
        .get(0);
    CallSite site = CallSite.of(at);
    Procedure.Id element = tracer.callees.glue(
        site, (inner, operands) -> new Invoker(tracer, inner).invoke(site, operands));
    List<Value> first = Collections.nCopies(at.getParameters().size(), Value.integer(0));
    Value number = builder.value(
        new Control.Call(element), Scalar.DOUBLE, Lists.concat(List.of(formula), first));
    return List.of(builder.value(op, TensorOp.TENSOR, outline, number));
  }
}
