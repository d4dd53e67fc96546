package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.analysis.Footprint;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Builds one of the methods that users call: its parameters, Javadoc and checks. */
final class ApiMethod {
  private static final ClassName ARGUMENTS = TypeNames.runtime("Arguments");

  final List<Argument> arguments;

  private final Derivation derivation;
  private final Signature signature;
  private final GeneratedClass target;
  private final MethodSpec.Builder spec;
  private final NameScope scope;
  private final List<Type> parameterTypes = new ArrayList<>();
  private final List<Buffer> buffers = new ArrayList<>();

  private boolean endsAsDeclared;
  private boolean opensTape;

  /** One of the original's parameters, and its name here. */
  record Argument(Signature.Parameter parameter, ArgumentUse use, String name) {
    static List<Argument> allOf(Derivation derivation, NameScope scope) {
      List<Argument> all = new ArrayList<>();
      Lists.forEachPair(
          derivation.signature().parameters(),
          derivation.uses(),
          (parameter, use) -> all.add(new Argument(parameter, use, scope.claim(parameter.name()))));
      return all;
    }

    Type type() {
      return parameter.type();
    }

    /** Only an active argument has one. */
    Shape shape() {
      return Objects.requireNonNull(parameter.shape());
    }

    Typed value() {
      return new Typed(name, type());
    }
  }

  /** An array that holds the derivatives of an argument. */
  private record Buffer(Argument of, String name, boolean written) {}

  ApiMethod(Derivation derivation, GeneratedClass target, String suffix, String summary) {
    this.derivation = derivation;
    this.target = target;
    signature = derivation.signature();
    scope = target.variableNames.inner();
    spec = MethodSpec.methodBuilder(signature.name() + suffix)
        .addJavadoc("$L\n\n", summary)
        .addModifiers(visibility(signature))
        .addModifiers(Modifier.STATIC)
        .addExceptions(Lists.map(signature.thrown(), TypeNames::of));
    arguments = Argument.allOf(derivation, scope);
  }

  static List<Modifier> visibility(Signature signature) {
    return switch (signature.visibility()) {
      case PUBLIC -> List.of(Modifier.PUBLIC);
      case PROTECTED -> List.of(Modifier.PROTECTED);
      case PACKAGE -> List.of();
    };
  }

  CodeBlock add(Argument argument) {
    String role =
        argument.parameter().active() ? "an input to differentiate by" : "as for the original";
    if (isReceiver(argument)) {
      role = argument.parameter().active() ? "the receiver, " + role : "the receiver";
    }
    CodeBlock name = declare(argument.type(), argument.name(), role);
    endsAsDeclared = true;
    return name;
  }

  /** Adds the parameter for an argument's tangent or adjoint. */
  String addDerivative(Argument argument, Type type, String description, boolean written) {
    String name = scope.claim(Names.derivative(argument.name()));
    if (argument.type().isArray()) {
      buffers.add(new Buffer(argument, name, written));
    }
    declare(type, name, description);
    return name;
  }

  Typed addSeed(Type type) {
    String name = scope.claim("seed");
    if (type.isReference()) {
      check("requireNonNull", name);
    }
    if (type.isArray()) {
      checkSeed(type, name);
    }
    declare(type, name, "the adjoint of the result" + (type.isReference() ? ", in its shape" : ""));
    return new Typed(name, type);
  }

  /** Adds a parameter that the original lacks, and that must not be null. */
  CodeBlock addRequired(Type type, String wanted, String description) {
    String name = scope.claim(wanted);
    check("requireNonNull", name);
    return declare(type, name, description);
  }

  private boolean isReceiver(Argument argument) {
    return signature.hasReceiver() && argument.equals(arguments.get(0));
  }

  String local(String wanted) {
    return scope.claim(wanted);
  }

  void statement(String format, Object... operands) {
    spec.addCode(format + ";\n", operands);
  }

  void code(CodeBlock statements) {
    spec.addCode(statements);
  }

  /** Keeps a tape open for the rest of the method. */
  void openTape() {
    spec.beginControlFlow("try ($1T tape = $1T.open())", TypeNames.runtime("Tape"));
    opensTape = true;
  }

  /** The seed is read after the forward sweep, so nothing may have written it by then. */
  private void checkSeed(Type type, String name) {
    arguments.stream()
        .filter(a -> a.use().written() && a.type().leaf().equals(type.leaf()))
        .forEach(a -> check("requireDistinct", name, a.name()));
    buffers.stream()
        .filter(buffer -> buffer.of().type().leaf().equals(type.leaf()))
        .forEach(buffer -> check("requireDistinct", name, buffer.name()));
  }

  private CodeBlock declare(Type type, String name, String description) {
    target.mention(type);
    spec.addParameter(TypeNames.of(type), name).addJavadoc("@param $L $L\n", name, description);
    parameterTypes.add(type);
    endsAsDeclared = false;
    return CodeBlock.of("$L", name);
  }

  /** Checks whatever the derivative's code takes for granted, before it has written anything. */
  void checkArguments() {
    for (Argument argument : arguments) {
      if (argument.use().required()
          || isReceiver(argument)
          || (argument.parameter().active() && argument.type().isArray())) {
        check("requireNonNull", argument.name());
      }
    }
    signature
        .receiverCheck()
        .ifPresent(check -> statement(
            "$L", target.fill(check, List.of(arguments.get(0).value().code())).block()));
    for (Buffer buffer : buffers) {
      if (buffer.of().type().isDifferentiable()) {
        check("requireShape", buffer.name(), buffer.of().name());
      } else {
        check("requireNonNull", buffer.name());
      }
    }
    List<Argument> arrays =
        Lists.filter(arguments, a -> a.type().isArray() && a.type().isDifferentiable());
    for (int i = 0; i < arrays.size(); i++) {
      Argument a = arrays.get(i);
      if (a.use().exclusive() && a.use().written() && a.type().rank() > 1) {
        check("requireDistinctRows", a.name());
      }
      for (Argument b : Lists.from(arrays, i + 1)) {
        if ((a.use().exclusive() || b.use().exclusive())
            && (a.use().written() || b.use().written())) {
          checkDistinct(a, a.name(), b, b.name());
        }
      }
    }
    for (int i = 0; i < buffers.size(); i++) {
      checkBuffer(
          buffers.get(i),
          Lists.filter(arguments, a -> a.type().isArray()),
          Lists.from(buffers, i + 1));
    }
  }

  /** See {@link OverlapCheck#of}. */
  void checkOverlaps(boolean registers) {
    List<Typed> written = buffers.stream()
        .filter(buffer -> buffer.written() && buffer.of().type().isDifferentiable())
        .map(buffer -> new Typed(buffer.name(), buffer.of().type()))
        .toList();
    written.forEach(this::checkApartFromStatics);
    OverlapCheck.of(derivation, arguments, written, target, registers)
        .ifPresent(check -> statement("$L", check));
  }

  private void checkApartFromStatics(Typed buffer) {
    for (Footprint.Static field : derivation.footprint().statics()) {
      if (field.type().isDifferentiable()
          && field.type().leaf().equals(buffer.type().leaf())) {
        statement(
            "$T.requireDistinct($L, $L, $L, $L)",
            ARGUMENTS,
            buffer.block(),
            Code.text(buffer.block().toString()),
            target.fill(field.code(), List.of()).block(),
            Code.text(field.description()));
      }
    }
  }

  /** Buffers that are only read, or only added to, may be one array. */
  private void checkBuffer(Buffer buffer, List<Argument> arrays, List<Buffer> later) {
    Argument owner = buffer.of();
    if (owner.use().written() && owner.type().rank() > 1) {
      check("requireDistinctRows", buffer.name());
    }
    arrays.stream()
        .filter(array -> buffer.written() || array.use().written())
        .forEach(array -> checkDistinct(owner, buffer.name(), array, array.name()));
    later.stream()
        .filter(other -> owner.use().written() || other.of().use().written())
        .forEach(other -> checkDistinct(owner, buffer.name(), other.of(), other.name()));
  }

  private void checkDistinct(Argument a, String aName, Argument b, String bName) {
    if (a.type().leaf().equals(b.type().leaf())) {
      check("requireDistinct", aName, bName);
    }
  }

  void check(String method, String... names) {
    List<CodeBlock> pairs = Stream.of(names)
        .map(n -> CodeBlock.of("$L, $L", n, Literals.of(Value.text(n))))
        .toList();
    spec.addCode("$T.$L($L);\n", ARGUMENTS, method, Code.commas(pairs));
  }

  /** Gives the call of the user's own method. */
  CodeBlock callOf(Template original, List<CodeBlock> operands) {
    spec.addAnnotation(GeneratedClass.suppression(GeneratedClass.CALL_WARNINGS));
    return target
        .fill(original, Lists.map(operands, operand -> Code.primary("$L", operand)))
        .block();
  }

  /** Ends the method with an expression, and adds it to its class. */
  void finish(TypeName result, String resultDescription, CodeBlock last) {
    if (result.equals(TypeName.VOID)) {
      statement("$L", last);
    } else {
      spec.returns(result).addJavadoc("@return $L\n", resultDescription);
      statement("return $L", last);
    }
    finish();
  }

  /** Adds the method to its class. */
  void finish() {
    MethodWriter.checkSlots(parameterTypes, signature.origin());
    if (opensTape) {
      spec.endControlFlow();
    }
    MethodSpec method = spec.varargs(signature.isVarargs() && endsAsDeclared).build();
    if (!target.addApi(method, Lists.map(parameterTypes, Type::erasure))) {
      String what = target.name.simpleName() + "." + method.name();
      throw new Refusal(Message.NAME_CLASH.at(
          signature.origin(), what, "another annotated method needs the same signature"));
    }
  }
}
