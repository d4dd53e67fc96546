package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.analysis.ArgumentUse;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Builds one of the methods that users call: its parameters, Javadoc and checks. */
final class ApiMethod {
  private static final ClassName ARGUMENTS = TypeNames.runtime("Arguments");

  final List<Argument> arguments = new ArrayList<>();

  private final Signature signature;
  private final GeneratedClass target;
  private final MethodSpec.Builder spec;
  private final NameScope scope;
  private final List<Type> parameterTypes = new ArrayList<>();
  private final List<Buffer> buffers = new ArrayList<>();
  private boolean endsAsDeclared;

  /** One of the original's parameters, and its name here. */
  record Argument(Signature.Parameter parameter, ArgumentUse use, String name) {
    Type type() {
      return parameter.type();
    }
  }

  /** An array that holds the derivatives of an argument. */
  private record Buffer(Argument of, String name, boolean written) {}

  ApiMethod(Derivation derivation, GeneratedClass target, String suffix, String summary) {
    this.target = target;
    signature = derivation.signature();
    scope = target.variableNames.inner();
    spec = MethodSpec.methodBuilder(signature.name() + suffix)
        .addJavadoc("$L\n\n", summary)
        .addModifiers(visibility(signature))
        .addModifiers(Modifier.STATIC)
        .addExceptions(Lists.map(signature.thrown(), TypeNames::of));
    Lists.forEachPair(
        signature.parameters(),
        derivation.uses(),
        (p, use) -> arguments.add(new Argument(p, use, scope.claim(p.name()))));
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
    CodeBlock name = declare(argument.type(), argument.name(), role);
    endsAsDeclared = true;
    return name;
  }

  /** Adds the parameter for an argument's tangent or adjoint. */
  CodeBlock addDerivative(Argument argument, String description, boolean written) {
    String name = scope.claim(Names.derivative(argument.name()));
    if (argument.type().isArray()) {
      buffers.add(new Buffer(argument, name, written));
    }
    return declare(argument.type(), name, description);
  }

  CodeBlock addSeed(Type type) {
    String name = scope.claim("seed");
    if (type.isArray()) {
      check("requireNonNull", name);
      checkSeed(type, name);
    }
    return declare(
        type, name, "the adjoint of the result" + (type.isArray() ? ", in its shape" : ""));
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
    if (type.leaf() instanceof ObjectType) {
      target.suppress("rawtypes", "unchecked");
    }
    spec.addParameter(TypeNames.of(type), name).addJavadoc("@param $L $L\n", name, description);
    parameterTypes.add(type);
    endsAsDeclared = false;
    return CodeBlock.of("$L", name);
  }

  /** Checks whatever the derivative's code takes for granted, before it has written anything. */
  void checkArguments() {
    for (Argument argument : arguments) {
      if (argument.use().required()
          || (argument.parameter().active() && argument.type().isArray())) {
        check("requireNonNull", argument.name());
      }
    }
    buffers.forEach(buffer -> check("requireShape", buffer.name(), buffer.of().name()));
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
      checkBuffer(buffers.get(i), arrays, Lists.from(buffers, i + 1));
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

  private void check(String method, String... names) {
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

  /** Ends the method with a call, and adds it to its class. */
  void finish(TypeName result, String resultDescription, CodeBlock call) {
    MethodWriter.checkSlots(parameterTypes, signature.origin());
    if (result.equals(TypeName.VOID)) {
      spec.addCode("$L;\n", call);
    } else {
      spec.returns(result)
          .addJavadoc("@return $L\n", resultDescription)
          .addCode("return $L;\n", call);
    }
    MethodSpec method = spec.varargs(signature.isVarargs() && endsAsDeclared).build();
    if (!target.addApi(method, Lists.map(parameterTypes, Type::erasure))) {
      String what = target.name.simpleName() + "." + method.name();
      throw new Refusal(Message.NAME_CLASH.at(
          signature.origin(), what, "another annotated method needs the same signature"));
    }
  }
}
