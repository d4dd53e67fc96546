package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code fPullback}. For a result that is one number it keeps the gradient, and scales that by
 * each seed. For any other it keeps the tape, and runs the backward sweep on a copy for each seed.
 */
final class PullbackMethod {
  private static final CodeBlock TAPE = CodeBlock.of("tape");
  private static final ClassName REPLAY = TypeNames.runtime("Replay");

  private final GeneratedClass target;
  private final Converters converters;
  private final Derivation derivation;
  private final Signature signature;
  private final Shape result;
  private final Adjoints adjoints;
  private final ApiMethod method;
  private final List<ApiMethod.Argument> inputs;

  /**
   * How the reverse program gives adjoints.
   *
   * @param holder what users get them in
   * @param outcome what the program gives in its place, if some inputs hold objects
   */
  record Adjoints(
      SweepMethods sweeps,
      ClassName holder,
      List<Holder.Component> components,
      @Nullable Outcome outcome) {}

  PullbackMethod(
      GeneratedClass target, Converters converters, Derivation derivation, Adjoints adjoints) {
    this.target = target;
    this.converters = converters;
    this.derivation = derivation;
    this.adjoints = adjoints;
    signature = derivation.signature();
    result = Objects.requireNonNull(signature.resultShape());
    method = new ApiMethod(
        derivation,
        target,
        "Pullback",
        "Computes " + derivation.original() + " once, for seeds that come later.");
    method.arguments.forEach(method::add);
    inputs = Lists.filter(method.arguments, argument -> argument.parameter().active());
    target.copiesShadows = true;
  }

  void write() {
    adjoints.sweeps().halves().ifPresentOrElse(this::keepTape, this::keepGradient);
  }

  private CodeBlock newRecording() {
    return CodeBlock.of("new $T($L)", PullbackClass.RECORDING, Code.text(derivation.method()));
  }

  private void keepGradient() {
    Outcome outcome = adjoints.outcome();
    List<CodeBlock> kept = outcome == null ? callGradient() : callSweeps(outcome);
    List<CodeBlock> values = new ArrayList<>(List.of(CodeBlock.of("value")));
    inputs.forEach(input -> values.add(replayed(input, inputs.indexOf(input))));
    finish(
        kept.get(0),
        CodeBlock.of("$L.keepGradient($L)", newRecording(), asArray(Lists.from(kept, 1))),
        CodeBlock.of(
            "$T replay = recording.scaled(seed);\nreturn $L;\n", REPLAY, holderOf(values)));
  }

  /** Gives the value, and then each input's gradient. */
  private List<CodeBlock> callGradient() {
    String gradient = method.local("gradient");
    method.statement(
        "$T $L = $L($L)",
        adjoints.holder(),
        gradient,
        signature.name(),
        Code.commas(Lists.map(method.arguments, argument -> argument.value().block())));
    return Lists.map(
        adjoints.components(), component -> CodeBlock.of("$L.$L()", gradient, component.name()));
  }

  /** Gives the value, and then each input's gradient or what holds it. */
  private List<CodeBlock> callSweeps(Outcome outcome) {
    method.checkArguments();
    Crossing crossing = new Crossing(method, derivation, converters);
    EntryOperands operands = EntryOperands.of(method, crossing, Map.of());
    List<CodeBlock> all =
        Lists.concat(Crossing.opensTape(derivation) ? List.of(TAPE) : List.of(), operands.inputs());
    all.add(crossing.unitSeed(result.type()));
    all.addAll(operands.finalSeeds());
    Iterator<Typed> swept = outcome
        .receive(method, CodeBlock.of("$L($L)", adjoints.sweeps().whole(), Code.commas(all)))
        .iterator();
    List<CodeBlock> kept = new ArrayList<>(List.of(swept.next().block()));
    inputs.forEach(input -> kept.add(
        input.parameter().holdsObjects() ? crossing.kept(input) : swept.next().block()));
    return kept;
  }

  private void keepTape(SweepMethods.Apart halves) {
    method.checkArguments();
    if (!Crossing.opensTape(derivation)) {
      method.openTape();
    }
    Crossing crossing = new Crossing(method, derivation, converters);
    EntryOperands operands = EntryOperands.of(method, crossing, Map.of());
    String recording = method.local("recording");
    String value = method.local("value");
    method.statement("$T $L = $L", PullbackClass.RECORDING, recording, newRecording());
    List<CodeBlock> forward = Lists.concat(List.of(TAPE), operands.inputs());
    if (signature.returnsObjects()) {
      forward.add(CodeBlock.of(
          "$L.surveyor(tape, $L)", recording, converters.structures().of(result)));
    }
    method.statement(
        "$T $L = $L($L)",
        TypeNames.of(result.type()),
        value,
        halves.forward(),
        Code.commas(forward));
    List<ApiMethod.Argument> objects =
        Lists.filter(inputs, input -> input.parameter().holdsObjects());
    List<CodeBlock> kept =
        objects.isEmpty() ? List.of() : List.of(asArray(Lists.map(objects, crossing::kept)));
    finish(
        CodeBlock.of("$L", value),
        CodeBlock.of("$L.keepTape($L)", recording, Code.commas(Lists.concat(List.of(TAPE), kept))),
        replay(halves.backward(), operands.finalSeeds(), objects));
  }

  private CodeBlock replay(
      String backward, List<CodeBlock> finalSeeds, List<ApiMethod.Argument> objects) {
    CodeBlock.Builder code = CodeBlock.builder()
        .add("$T replay = recording.replay();\n", REPLAY)
        .add("try ($1T tape = $1T.open()) {\n$>replay.load(tape);\n", TypeNames.runtime("Tape"));
    List<CodeBlock> operands = new ArrayList<>(List.of(TAPE, CodeBlock.of("value")));
    if (signature.returnsObjects()) {
      code.add("replay.sow(seed);\n");
    } else {
      operands.add(CodeBlock.of("seed"));
    }
    CodeBlock call =
        CodeBlock.of("$L($L)", backward, Code.commas(Lists.concat(operands, finalSeeds)));
    Outcome outcome = adjoints.outcome();
    if (outcome == null) {
      code.add("return $L;\n", call);
    } else {
      Iterator<Typed> swept = outcome.in("outcome").iterator();
      List<CodeBlock> values = new ArrayList<>(List.of(swept.next().block()));
      inputs.forEach(input -> values.add(
          objects.contains(input)
              ? replayed(input, objects.indexOf(input))
              : swept.next().block()));
      code.add("$T outcome = $L;\nreturn $L;\n", outcome.type(), call, holderOf(values));
    }
    // The backward sweep declares the original's exceptions, though only a rule could throw one.
    if (!signature.thrown().isEmpty()) {
      code.add(
          "$<} catch ($T thrown) {\n$>throw $T.rethrow(thrown);\n",
          Throwable.class,
          TypeNames.runtime("Members"));
    }
    return code.add("$<}\n").build();
  }

  /** The derivative by an input, from what was kept for it. */
  private CodeBlock replayed(ApiMethod.Argument input, int position) {
    Typed kept = Typed.of(ObjectType.OBJECT, "replay.input($L)", position);
    return input.parameter().holdsObjects() && !Crossing.needsInput(input)
        ? converters.records().read(input.shape(), RecordCode.Side.INPUT, kept).block()
        : kept.as(converters.types().of(input.shape())).block();
  }

  /** A lone array must not be taken for the variable arguments themselves. */
  private static CodeBlock asArray(List<CodeBlock> values) {
    return CodeBlock.of("new $T[] {$L}", Object.class, Code.commas(values));
  }

  private CodeBlock holderOf(List<CodeBlock> values) {
    return Holder.constructor(adjoints.holder()).apply(values).orElseThrow();
  }

  private void finish(CodeBlock value, CodeBlock recording, CodeBlock apply) {
    ClassName type = PullbackClass.add(
        target, signature, converters.types().of(result), adjoints.holder(), apply);
    method.finish(
        type,
        "the value, and the means to pull seeds back",
        CodeBlock.of("new $T($L,$W$L)", type, value, recording));
  }
}
