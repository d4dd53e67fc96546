package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an API method passes to the reverse program, on either side of the result's seed.
 *
 * @param inputs the arguments, each active one followed by its shadow or buffer
 * @param finalSeeds the seeds of the final contents of arrays of objects
 */
record EntryOperands(List<CodeBlock> inputs, List<CodeBlock> finalSeeds) {
  /** Also writes the checks of the buffers. An array that has no buffer gets one of zeros. */
  static EntryOperands of(
      ApiMethod method, Crossing crossing, Map<ApiMethod.Argument, String> buffers) {
    List<CodeBlock> inputs = new ArrayList<>();
    List<CodeBlock> finalSeeds = new ArrayList<>();
    for (ApiMethod.Argument argument : method.arguments) {
      inputs.add(argument.value().block());
      String buffer = buffers.get(argument);
      if (argument.parameter().holdsObjects()) {
        inputs.add(crossing.shadow(argument).block());
        if (hasBuffer(argument)) {
          finalSeeds.add(Optional.ofNullable(buffer)
              .flatMap(name -> crossing.setBuffer(argument, name))
              .orElse(CodeBlock.of("$T.ZERO", TypeNames.runtime("Seed"))));
        }
      } else if (hasBuffer(argument)) {
        inputs.add(
            buffer != null
                ? CodeBlock.of("$L", buffer)
                : CodeBlock.of("$T.zerosLike($L)", TypeNames.runtime("Shadows"), argument.name()));
      }
    }
    crossing.checkTargets();
    return new EntryOperands(inputs, finalSeeds);
  }

  static boolean hasBuffer(ApiMethod.Argument argument) {
    return argument.parameter().active() && argument.type().isArray();
  }
}
