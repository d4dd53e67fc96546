package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.transpose.Halves;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The private methods that run one method's reverse program.
 *
 * @param whole runs both sweeps. It takes a tape if {@link Crossing#opensTape} says so.
 * @param halves the methods that run them apart, if the pullback needs that. Each takes a tape.
 */
record SweepMethods(String whole, Optional<Apart> halves) {
  /** From this many nodes on, a second copy of an entry costs the build more than the cut costs a call. */
  private static final int LONG_ENTRY = 400;

  record Apart(String forward, String backward) {}

  /** Adds the methods. {@code result} and {@code returned} are as for {@link Procedures#add}. */
  static SweepMethods add(
      GeneratedClass target,
      Derivation derivation,
      TypeName result,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned) {
    Signature signature = derivation.signature();
    String original = derivation.original();
    String description = "Runs " + original + " forwards, then its adjoint backwards";
    if (derivation.halves().isEmpty() && !target.savesSpace && Handover.suits(derivation)) {
      return new SweepMethods(
          new Handover(target, derivation).add(description, result, returned), Optional.empty());
    }
    boolean joins = derivation
        .halves()
        .filter(halves -> target.savesSpace
            || (halves.whole().equals(derivation.reverse())
                && derivation.reverse().entry().body().size() >= LONG_ENTRY))
        .isPresent();
    Optional<String> whole = joins
        ? Optional.empty()
        : Optional.of(target.procedures.add(
            derivation.reverse(),
            signature,
            "Sweeps",
            description,
            result,
            returned,
            Crossing.opensTape(derivation)));
    Optional<Apart> names = derivation
        .halves()
        .map(halves -> new Apart(
            target.procedures.add(
                halves.forward(),
                signature,
                "Record",
                "Runs " + original + " forwards",
                TypeNames.of(signature.result()),
                values -> values.stream().findFirst(),
                true),
            target.procedures.add(
                halves.backward(),
                signature,
                "Replay",
                "Runs the adjoint of " + original + " backwards",
                result,
                returned,
                true)));
    return new SweepMethods(
        whole.orElseGet(() -> join(target, derivation, names.orElseThrow(), description, result)),
        names);
  }

  /** Writes the whole as a call of each half. */
  private static String join(
      GeneratedClass target,
      Derivation derivation,
      Apart names,
      String description,
      TypeName result) {
    Signature signature = derivation.signature();
    Halves halves = derivation.halves().orElseThrow();
    String name = target.methodNames.claim(signature.name() + "Sweeps");
    MethodSpec.Builder method = GeneratedClass.helper(name, null, signature.thrown())
        .addJavadoc("$L.\n", description)
        .returns(result);
    boolean handedTape = Crossing.opensTape(derivation);
    if (handedTape) {
      method.addParameter(TypeNames.runtime("Tape"), "tape");
    } else {
      method.beginControlFlow("try ($1T tape = $1T.open())", TypeNames.runtime("Tape"));
    }
    NameScope scope = target.variableNames.inner();

    List<CodeBlock> tape = List.of(CodeBlock.of("tape"));
    List<CodeBlock> inputs = declare(halves.forward().entry().parameters(), method, scope);
    List<CodeBlock> seeds =
        declare(Lists.from(halves.backward().entry().parameters(), 1), method, scope);
    CodeBlock value =
        CodeBlock.of("$L($L)", names.forward(), Code.commas(Lists.concat(tape, inputs)));
    method.addCode(
        "return $L(tape, $L);\n",
        names.backward(),
        Code.commas(Lists.concat(List.of(value), seeds)));
    target.addHelper((handedTape ? method : method.endControlFlow()).build());
    return name;
  }

  /** Adds a parameter for each value, and gives their names. */
  static List<CodeBlock> declare(List<Value> values, MethodSpec.Builder method, NameScope scope) {
    return Lists.map(values, value -> {
      String variable = scope.claim(value.name().isEmpty() ? "argument" : value.name());
      method.addParameter(TypeNames.of(value.type()), variable);
      return CodeBlock.of("$L", variable);
    });
  }
}
