package dev.fluxion.processor.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Lets the gradient of a closed formula allocate nothing. The JIT can do without a holder only if it
 * inlines the method that makes it, and the sweeps are too long for that. So they leave their numbers
 * in an array of the thread's, and a short method makes the holder from there.
 */
final class Handover {
  /** A method of fewer nodes is inlined as it is. */
  private static final int SHORTEST = 40;

  /** The short method would not be inlined either, with more. */
  private static final int MOST_NUMBERS = 24;

  private final GeneratedClass target;
  private final Signature signature;
  private final Program program;
  private final List<Value> numbers;

  Handover(GeneratedClass target, Derivation derivation) {
    this.target = target;
    signature = derivation.signature();
    program = derivation.reverse();
    numbers = program.entry().body().yields();
  }

  static boolean suits(Derivation derivation) {
    Program program = derivation.reverse();
    Region body = program.entry().body();
    return !Crossing.opensTape(derivation)
        && body.size() >= SHORTEST
        && body.yields().size() <= MOST_NUMBERS
        && body.yields().stream().allMatch(number -> number.type().isFloating())
        && program.procedures().stream().noneMatch(p -> p.body().anyNode(Node::isLoop));
  }

  /** Adds the methods, and gives the name of the short one. The rest is as for {@link Procedures#add}. */
  String add(
      String description,
      TypeName result,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned) {
    String leave = leave();
    String sweeps = target.procedures.add(
        program,
        signature,
        "Sweeps",
        description,
        ArrayTypeName.of(double.class),
        values -> Optional.of(CodeBlock.of("$L($L)", leave, Code.commas(values))),
        false);
    String name = target.methodNames.claim(signature.name() + "Results");
    MethodSpec.Builder method = GeneratedClass.helper(name, null, signature.thrown())
        .addJavadoc(
            "Is short enough to be inlined, after which its result need not be allocated.\n")
        .returns(result);
    NameScope scope = target.variableNames.inner();
    List<CodeBlock> arguments = SweepMethods.declare(program.entry().parameters(), method, scope);
    String array = scope.claim("numbers");
    method.addStatement("double[] $L = $L($L)", array, sweeps, Code.commas(arguments));
    List<CodeBlock> elements = IntStream.range(0, numbers.size())
        .mapToObj(i -> CodeBlock.of(
            "$L$L[$L]", numbers.get(i).type() == Scalar.FLOAT ? "(float) " : "", array, i))
        .toList();
    target.addHelper(
        method.addCode("return $L;\n", returned.apply(elements).orElseThrow()).build());
    return name;
  }

  /** The numbers are all known before the first is left, so no other code can get in between. */
  private String leave() {
    String name = target.methodNames.claim(signature.name() + "Numbers");
    MethodSpec.Builder method = GeneratedClass.helper(name, null, List.of())
        .addJavadoc("Leaves the results of the sweeps in this thread's array.\n")
        .returns(double[].class);
    NameScope scope = target.variableNames.inner();
    List<CodeBlock> values =
        SweepMethods.declare(Lists.map(numbers, number -> number.fresh("number")), method, scope);
    String array = scope.claim("numbers");
    method.addStatement(
        "double[] $L = $T.scratch($L)", array, TypeNames.runtime("Kernels"), values.size());
    for (int i = 0; i < values.size(); i++) {
      method.addStatement("$L[$L] = $L", array, i, values.get(i));
    }
    target.addHelper(method.addStatement("return $L", array).build());
    return name;
  }
}
