package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.schedule.Method;
import dev.fluxion.processor.schedule.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;

/** Writes one function as a private method, with its parts and their frame if it is long. */
final class MethodWriter {
  /** Each field takes three entries of the constant pool, so the rest of a frame is arrays. */
  private static final int MOST_FIELDS = 400;

  private static final int MOST_PARAMETER_SLOTS = 254;
  private static final ClassName TAPE = TypeNames.runtime("Tape");

  private final Procedures.Linked program;
  private final GeneratedClass target;
  private final Method method;
  private final String name;
  private final boolean usesTape;

  MethodWriter(Procedures.Linked program, GeneratedClass target, Method method, String name) {
    this.program = program;
    this.target = target;
    this.method = method;
    this.name = name;
    usesTape = program.usesTape(method.procedure().id());
  }

  /** Writes a function that others call, which is handed its tape. */
  void writeCallee() {
    List<Value> results = method.procedure().body().yields();
    MethodSpec.Builder spec = start(name, method.procedure().id().description(), program.thrown());
    spec.returns(TypeNames.of(results.isEmpty() ? null : results.get(0).type()));
    if (results.size() > 1) {
      spec.addJavadoc("Its results after the first are left on the tape.\n");
    }
    if (usesTape) {
      spec.addParameter(TAPE, "tape");
    }
    finish(spec, values -> values.stream().findFirst(), UnaryOperator.identity());
  }

  /** Writes a program's entry, which opens the tape unless it is handed one. */
  void writeEntry(
      String description,
      TypeName result,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned,
      boolean handedTape) {
    MethodSpec.Builder spec = start(name, description, program.declared()).returns(result);
    if (handedTape) {
      spec.addParameter(TAPE, "tape");
    }
    finish(spec, returned, body -> enclose(body, usesTape && !handedTape));
  }

  private CodeBlock enclose(CodeBlock body, boolean opensTape) {
    if (!opensTape && !program.hidesExceptions()) {
      return body;
    }
    CodeBlock.Builder code = CodeBlock.builder();
    code.add(
        "try $L{\n$>$L$<}",
        opensTape ? CodeBlock.of("($T tape = $T.open()) ", TAPE, TAPE) : "",
        body);
    if (program.hidesExceptions()) {
      code.add(
          " catch ($T thrown) {\n$>throw $T.rethrow(thrown);\n$<}",
          Throwable.class,
          TypeNames.runtime("Members"));
    }
    return code.add("\n").build();
  }

  private static MethodSpec.Builder start(
      String methodName, String description, List<Type> thrown) {
    return GeneratedClass.helper(methodName, null, thrown).addJavadoc("$L.\n", description);
  }

  private void finish(
      MethodSpec.Builder spec,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned,
      UnaryOperator<CodeBlock> wrap) {
    checkSlots(
        Lists.map(method.parameters(), Variable::type), method.procedure().origin());
    NameScope scope = target.variableNames.inner();
    Map<Variable, String> names = new LinkedHashMap<>();
    for (Variable parameter : method.parameters()) {
      names.put(parameter, scope.claim(parameter.name()));
      target.mention(parameter.type());
      spec.addParameter(TypeNames.of(parameter.type()), Maps.get(names, parameter));
    }
    List<String> partNames =
        Lists.map(method.parts(), part -> target.methodNames.claim(name + "Part"));
    IntFunction<CodeBlock> partCall =
        i -> CodeBlock.of("$L($Lframe)", partNames.get(i), usesTape ? "tape, " : "");
    BlockWriter.Context context = new BlockWriter.Context(
        program,
        target,
        returned,
        Optional.of(partCall).filter(call -> !partNames.isEmpty()),
        program.records(method.procedure().id()) ? method.places() : Map.of());
    List<MethodSpec> parts = new ArrayList<>();
    if (!partNames.isEmpty()) {
      ClassName frame =
          target.name.nestedClass(target.typeNames.claim(Names.capitalised(name) + "Frame"));
      Map<Variable, String> framed = addFrame(frame);
      spec.addStatement("$T frame = new $T()", frame, frame);
      Lists.filter(method.parameters(), framed::containsKey)
          .forEach(p -> spec.addStatement("$L = $L", framed.get(p), names.get(p)));
      names.putAll(framed);
      Lists.forEachPair(
          partNames,
          method.parts(),
          (part, body) -> parts.add(
              part(part, frame, new BlockWriter(context, body, framed, target.variableNames))));
    }
    target.addHelper(
        spec.addCode(wrap.apply(new BlockWriter(context, method.body(), names, scope).write()))
            .build());
    parts.forEach(target::addHelper);
  }

  private MethodSpec part(String partName, ClassName frame, BlockWriter body) {
    MethodSpec.Builder spec = start(
        partName, "A part of {@link #" + name + "}, small enough for the JIT", program.thrown());
    if (usesTape) {
      spec.addParameter(TAPE, "tape");
    }
    return spec.addParameter(frame, "frame").addCode(body.write()).build();
  }

  /** Adds the class that holds what the parts share, and gives the code for each variable in it. */
  private Map<Variable, String> addFrame(ClassName frame) {
    TypeSpec.Builder type = TypeSpec.classBuilder(frame)
        .addJavadoc("The variables that the parts of {@link #$L} share.\n", name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
    Map<Variable, String> access = new HashMap<>();
    Map<Type, List<Variable>> overflow = new LinkedHashMap<>();
    NameScope fields = new NameScope(List.of());
    for (Variable variable : method.framed()) {
      if (access.size() < MOST_FIELDS) {
        String field = fields.claim(variable.name());
        type.addField(TypeNames.of(variable.type()), field);
        target.pool.addMember();
        access.put(variable, "frame." + field);
      } else {
        Maps.add(overflow, variable.type(), variable);
      }
    }
    overflow.forEach((element, variables) -> {
      String field = fields.claim("more");
      Type erased = element.erasure();
      type.addField(FieldSpec.builder(TypeNames.of(new ArrayType(element)), field, Modifier.FINAL)
          .initializer(
              "new $T[$L]$L",
              TypeNames.of(erased.leaf()),
              variables.size(),
              "[]".repeat(erased.rank()))
          .build());
      for (int i = 0; i < variables.size(); i++) {
        target.pool.add(Value.integer(i));
        access.put(variables.get(i), "frame." + field + "[" + i + "]");
      }
    });
    target.addType(type.build());
    return access;
  }

  /** Refuses a method with more parameters than a class file allows. */
  static void checkSlots(List<Type> parameters, Origin origin) {
    if (!fitsSlots(parameters)) {
      throw new Refusal(
          Message.TOO_LARGE.at(origin, "a method would take " + parameters.size() + " parameters"));
    }
  }

  static boolean fitsSlots(List<Type> parameters) {
    return parameters.stream()
            .mapToInt(type -> type == Scalar.DOUBLE || type == Scalar.LONG ? 2 : 1)
            .sum()
        <= MOST_PARAMETER_SLOTS;
  }
}
