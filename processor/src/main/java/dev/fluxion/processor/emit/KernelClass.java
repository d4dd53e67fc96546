package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.formula.Signatures;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.launch.KernelCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * The code of one kernel, and a constant for each formula that comes to it. As a class of its own,
 * it is loaded only if it runs, and has its own constant pool.
 */
final class KernelClass {
  private static final ClassName KERNEL = TypeNames.ofClass(ObjectType.tensor("Kernel"));

  private final GeneratedClass target;
  private final Launch first;
  private final NameScope constantNames = new NameScope(List.of());

  /** By the name and the line that errors quote. */
  private final Map<List<String>, FieldSpec> constants = new LinkedHashMap<>();

  private final String factory;

  KernelClass(GeneratedClass outer, Launch launch, KernelCode code) {
    first = launch;
    target = outer.nested(
        Names.capitalised(launch.formula().name()) + stem() + "KernelCode",
        Lists.map(code.functions().values(), KernelCode.Function::program));
    factory = target.methodNames.claim("kernel");
    target.addHelper(factory(code));
  }

  CodeBlock constantFor(Launch launch) {
    Origin.Line line = launch.formula().origin().line();
    FieldSpec constant = constants.computeIfAbsent(
        List.of(launch.formula().name(), line.toString()),
        identity -> FieldSpec.builder(
                KERNEL,
                constantNames.claim("LINE_" + Math.max(0, line.number())),
                Modifier.STATIC,
                Modifier.FINAL)
            .initializer("$L($L)", factory, Code.commas(Lists.map(identity, Code::text)))
            .build());
    return CodeBlock.of("$T.$N", target.name, constant);
  }

  TypeSpec build() {
    return target
        .build()
        .addModifiers(Modifier.STATIC)
        .addJavadoc(
            "$L the formula at line $L, and any that is like it.\n",
            first instanceof Launch.Scatter ? "Scatters the adjoint of" : "Computes",
            first.formula().origin().line().number())
        .addFields(constants.values())
        .build();
  }

  private String stem() {
    return first instanceof Launch.Scatter ? "Scatter" : "";
  }

  private MethodSpec factory(KernelCode code) {
    CodeBlock.Builder kernel = first instanceof Launch.Scatter scatter
        ? CodeBlock.builder()
            .add("$T.scattering(name, line, $L)", KERNEL, scatter.active().size())
        : CodeBlock.builder().add("$T.computing(name, line)", KERNEL);
    code.functions().forEach((form, function) -> {
      String suffix = Names.capitalised(Names.camelCase(form));
      String method = target.procedures.add(
          function.program(),
          Signatures.of(function.program(), Set.of()),
          stem() + suffix,
          describe(form),
          TypeName.VOID,
          results -> Optional.empty(),
          false);
      kernel.add(
          "\n.with$L($L -> $L($L))", suffix, lambdaParameters(form), method, arguments(function));
    });
    kernel.add(CudaText.of(code.device()));
    return GeneratedClass.helper(factory, null, List.of())
        .returns(KERNEL)
        .addParameter(String.class, "name")
        .addParameter(String.class, "line")
        .addStatement("return $L", kernel.build())
        .build();
  }

  private static String describe(KernelCode.Form form) {
    return switch (form) {
      case ELEMENTS -> "For all elements";
      case SHORT_ROWS -> "For all elements, if the last axis is short";
      case FLOATS -> "For all elements, if all tensors hold floats";
      case TOTAL -> "For one element";
      case PRODUCTS -> "Describes the formula as matrix products";
      case CHECKS -> "Checks indices before a launch on a GPU";
    };
  }

  private static String lambdaParameters(KernelCode.Form form) {
    return switch (form) {
      case ELEMENTS, SHORT_ROWS, FLOATS, CHECKS -> "at";
      case TOTAL -> "(at, position)";
      case PRODUCTS -> "(at, products)";
    };
  }

  private static CodeBlock arguments(KernelCode.Function function) {
    List<CodeBlock> arguments = new ArrayList<>();
    Lists.forEachPair(
        function.program().entry().parameters(), function.operands(), (parameter, operand) -> {
          String name = Names.camelCase(operand.kind());
          String which = String.join(", ", Lists.map(operand.arguments(), String::valueOf));
          arguments.add(
              switch (operand.kind()) {
                case POSITION, PRODUCTS -> CodeBlock.of("$L", name);
                case VALUE ->
                  CodeBlock.of("($T) at.value($L)", TypeNames.of(parameter.type()), which);
                default ->
                  CodeBlock.of(
                      "at.$L($L)",
                      parameter.type().leaf() == Scalar.FLOAT
                          ? "float" + Names.capitalised(name)
                          : name,
                      which);
              });
        });
    return Code.commas(arguments);
  }
}
