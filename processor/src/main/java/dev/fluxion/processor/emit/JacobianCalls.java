package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.jacobian.JacobianPasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Adds the passes of a Jacobian to its class, and writes the calls of them. */
final class JacobianCalls {
  private static final ClassName JACOBIANS = TypeNames.runtime("Jacobians");
  private static final TypeName VECTORS = TypeName.get(double[][].class);

  private final GeneratedClass target;
  private final Derivation derivation;
  private final Signature signature;
  private final JacobianPasses passes;
  private final String original;
  private final String rows;
  private final String driver;

  /** Takes the class that holds the dense Jacobian, and its components. */
  JacobianCalls(
      GeneratedClass target,
      Derivation derivation,
      JacobianPasses passes,
      ClassName holder,
      List<Holder.Component> components) {
    this.target = target;
    this.derivation = derivation;
    this.passes = passes;
    signature = derivation.signature();
    original = derivation.original();
    String description =
        "Runs " + original + " forwards, then " + passes.width() + " of its adjoints backwards";
    rows = passes.columns().isEmpty()
        ? target.procedures.add(
            passes.rows(),
            signature,
            "Rows",
            description,
            holder,
            values -> whole(holder, components, values),
            false)
        : addPass(passes.rows(), "Rows", description, TypeName.get(Object[].class));
    driver = addDriver(holder, components);
  }

  /** Makes the {@code Reruns} that puts back the arrays that the method writes. */
  private CodeBlock reruns(List<ApiMethod.Argument> arguments) {
    CodeBlock.Builder code = CodeBlock.builder()
        .add("new $T($L)", TypeNames.runtime("Reruns"), Code.text(derivation.method()));
    Lists.filter(arguments, a -> a.use().written() && a.type().isArray())
        .forEach(array -> code.add("$Z.keep($L)", array.name()));
    return code.build();
  }

  /** The call that gives all rows at once. */
  CodeBlock wholeJacobian(List<ApiMethod.Argument> arguments) {
    return call(rows, arguments, passes.width(), (input, position) -> zerosLike(input), List.of());
  }

  /** The call that gives the runtime's {@code Jacobians}. */
  CodeBlock driver(List<ApiMethod.Argument> arguments) {
    return CodeBlock.of(
        "$L($L)", driver, Code.commas(Lists.map(arguments, a -> a.value().block())));
  }

  /** Adds the pass that finds the pattern, and gives a lambda that runs it. */
  CodeBlock search(ApiMethod method) {
    String pass = addPass(
        passes.pattern(),
        "Pattern",
        "Runs " + original + " and finds the inputs that each output depends on",
        VECTORS);
    String labels = method.local("labels");
    String sets = method.local("sets");
    return CodeBlock.of(
        "($L, $L) ->$W$L",
        labels,
        sets,
        call(pass, method.arguments, 1, from(labels), List.of(CodeBlock.of("$L", sets))));
  }

  private String addPass(Program program, String suffix, String description, TypeName array) {
    return target.procedures.add(
        program,
        signature,
        suffix,
        description,
        array,
        values -> Optional.of(array(array, values)),
        false);
  }

  private Optional<CodeBlock> whole(
      ClassName holder, List<Holder.Component> components, List<CodeBlock> values) {
    List<CodeBlock> parts = new ArrayList<>(List.of(values.get(0)));
    for (int input = 1; input < components.size(); input++) {
      int first = 1 + (input - 1) * passes.width();
      parts.add(array(
          TypeNames.of(components.get(input).type()),
          values.subList(first, first + passes.width())));
    }
    return Holder.constructor(holder).apply(parts);
  }

  private String addDriver(ClassName holder, List<Holder.Component> components) {
    String name = target.methodNames.claim(signature.name() + "Passes");
    MethodSpec.Builder spec = GeneratedClass.helper(
            name, ObjectType.runtime("Jacobians"), List.of())
        .addJavadoc("Prepares the passes of a Jacobian of $L.\n", original);
    NameScope scope = target.variableNames.inner();
    List<ApiMethod.Argument> arguments = ApiMethod.Argument.allOf(derivation, scope);
    arguments.forEach(
        argument -> spec.addParameter(TypeNames.of(argument.type()), argument.name()));
    String lanes = scope.claim("lanes");
    String seed = scope.claim("seed");
    CodeBlock forward = passes
        .columns()
        .map(program -> addPass(
            program,
            "Columns",
            "Runs " + original + " with " + passes.width() + " tangents beside each active value",
            VECTORS))
        .map(columns -> CodeBlock.of(
            "$L ->$W$L", lanes, call(columns, arguments, passes.width(), from(lanes), List.of())))
        .orElse(CodeBlock.of("null"));
    CodeBlock reverse = passes.columns().isPresent()
        ? call(rows, arguments, passes.width(), from(lanes), List.of(CodeBlock.of("$L", seed)))
        : takenApart(holder, components, scope.claim("whole"), wholeJacobian(arguments));
    List<CodeBlock> inputs = Lists.map(
        Lists.filter(arguments, a -> a.parameter().active()), a -> a.value().block());
    spec.addCode(
        "return new $T(\n$>$>$L,\n$L,\n$L,\n$L,\n($L, $L) -> $L);\n$<$<",
        JACOBIANS,
        reruns(arguments),
        array(TypeName.get(Object[].class), inputs),
        passes.width(),
        forward,
        lanes,
        seed,
        reverse);
    target.addHelper(spec.build());
    return name;
  }

  /** A lambda's body that gives a whole Jacobian as the lanes of a reverse pass. */
  private CodeBlock takenApart(
      ClassName holder, List<Holder.Component> components, String whole, CodeBlock call) {
    List<CodeBlock> parts = new ArrayList<>(List.of(CodeBlock.of("$L.value()", whole)));
    for (Holder.Component input : Lists.from(components, 1)) {
      IntStream.range(0, passes.width())
          .forEach(lane -> parts.add(CodeBlock.of("$L.$L()[$L]", whole, input.name(), lane)));
    }
    return CodeBlock.of(
        "{\n$>$T $L = $L;\nreturn $L;\n$<}",
        holder,
        whole,
        call,
        array(TypeName.get(Object[].class), parts));
  }

  /** Gives the code for the derivative of an input that is at a position among those of all inputs. */
  private interface Derivatives {
    CodeBlock of(ApiMethod.Argument input, int position);
  }

  private CodeBlock call(
      String pass,
      List<ApiMethod.Argument> arguments,
      int width,
      Derivatives derivatives,
      List<CodeBlock> last) {
    List<CodeBlock> operands = new ArrayList<>();
    int position = 0;
    for (ApiMethod.Argument argument : arguments) {
      operands.add(argument.value().block());
      for (int lane = 0; lane < width && argument.parameter().active(); lane++, position++) {
        // Reverse mode returns the adjoints of scalars, and takes none.
        if (argument.type().isArray() || !pass.equals(rows)) {
          operands.add(derivatives.of(argument, position));
        }
      }
    }
    return CodeBlock.of("$L($L)", pass, Code.commas(Lists.concat(operands, last)));
  }

  private static Derivatives from(String array) {
    return (input, position) ->
        CodeBlock.of("($T) $L[$L]", TypeNames.of(input.type()), array, position);
  }

  private static CodeBlock zerosLike(ApiMethod.Argument input) {
    return input.type().rank() == 1
        ? CodeBlock.of("new $T[$L.length]", TypeNames.of(input.type().leaf()), input.name())
        : CodeBlock.of("$T.zerosLike($L)", TypeNames.runtime("Shadows"), input.name());
  }

  private static CodeBlock array(TypeName type, List<CodeBlock> elements) {
    return CodeBlock.of("new $T {$L}", type, Code.commas(elements));
  }
}
