package dev.fluxion.processor.frontend;

import com.sun.source.util.TreePath;
import dev.fluxion.processor.diagnostic.Message;
import dev.fluxion.processor.diagnostic.Problem;
import dev.fluxion.processor.diagnostic.Refusal;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Origin;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads and checks what an annotated method declares: its inputs and its result. */
final class SignatureReader {
  private static final String RECEIVER = "this";

  private final Javac javac;
  private final TypeMapper types;
  private final ShapeReader shapes;
  private final ExecutableElement method;
  private final Origin origin;
  private final List<Problem> problems = new ArrayList<>();

  SignatureReader(Tracer tracer, ExecutableElement method, Origin origin) {
    javac = tracer.javac;
    types = tracer.types;
    shapes = tracer.shapes;
    this.method = method;
    this.origin = origin;
  }

  /** Throws {@link Refusal} if the method has no body, or that does not compile. */
  void checkBody() {
    TreePath path = javac
        .declaration(method)
        .orElseThrow(() -> new Refusal(Message.UNSUPPORTED_METHOD.at(origin, Syntax.name(method))));
    Refusal.throwIfAny(javac.errors.in(path).stream().toList());
  }

  Signature read(Supplier<Optional<Template>> receiverCheck) {
    String name = Syntax.name(method);
    Shape result = result();
    int order = order();
    List<String> wrt = wrt();
    wrt.forEach(this::checkNamesAnInput);
    List<Signature.Parameter> parameters = new ArrayList<>();
    if (!Syntax.isStatic(method)) {
      parameters.add(receiver(wrt));
    }
    method.getParameters().forEach(parameter -> parameters.add(read(parameter, wrt)));
    if (problems.isEmpty() && parameters.stream().noneMatch(Signature.Parameter::active)) {
      problems.add(Message.NO_ACTIVE_INPUT.at(origin, name));
    }
    Refusal.throwIfAny(problems);
    return new Signature(
        name,
        visibility(),
        method.isVarArgs(),
        !Syntax.isStatic(method),
        receiverCheck.get(),
        order,
        parameters,
        result,
        Lists.map(method.getThrownTypes(), types::erasure),
        origin);
  }

  private @Nullable Shape result() {
    TypeMirror type = method.getReturnType();
    if (type.getKind() == TypeKind.VOID) {
      return null;
    }
    Optional<Shape> shape = shapes.named(type);
    if (shape.isEmpty()) {
      problems.add(Message.UNSUPPORTED_RESULT.at(origin, type));
    }
    return shape.orElse(null);
  }

  private Signature.Visibility visibility() {
    if (method.getModifiers().contains(Modifier.PUBLIC)) {
      return Signature.Visibility.PUBLIC;
    }
    return method.getModifiers().contains(Modifier.PROTECTED)
        ? Signature.Visibility.PROTECTED
        : Signature.Visibility.PACKAGE;
  }

  private Signature.Parameter receiver(List<String> wrt) {
    TypeMirror type = Syntax.owner(method).asType();
    Shape shape = wrt.contains(RECEIVER) ? named(RECEIVER, type, origin) : null;
    return new Signature.Parameter("self", shapes.declared(type), shape);
  }

  private Signature.Parameter read(VariableElement parameter, List<String> wrt) {
    String name = Syntax.name(parameter);
    TypeMirror type = parameter.asType();
    Shape shape = null;
    if (wrt.contains(name)) {
      shape = named(name, type, javac.originOf(parameter));
    } else if (wrt.isEmpty() && !Syntax.isAnnotated(parameter, "Constant")) {
      shape = shapes.implied(type).orElse(null);
    }
    return new Signature.Parameter(name, shapes.declared(type), shape);
  }

  private @Nullable Shape named(String name, TypeMirror type, Origin place) {
    Optional<Shape> shape = shapes.named(type);
    if (shape.isEmpty()) {
      problems.add(Message.UNSUPPORTED_INPUT.at(place, name, type));
    }
    return shape.orElse(null);
  }

  private void checkNamesAnInput(String name) {
    if (name.equals(RECEIVER)) {
      if (Syntax.isStatic(method)) {
        problems.add(Message.BAD_WRT.at(origin, name, "a static method does not have"));
      }
      return;
    }
    Optional<? extends VariableElement> parameter =
        method.getParameters().stream().filter(p -> Syntax.name(p).equals(name)).findFirst();
    if (parameter.isEmpty()) {
      List<String> all = Lists.map(method.getParameters(), p -> '"' + Syntax.name(p) + '"');
      problems.add(Message.BAD_WRT.at(
          origin, name, "is not a parameter: those are {" + String.join(", ", all) + "}"));
    } else if (Syntax.isAnnotated(parameter.get(), "Constant")) {
      problems.add(Message.BAD_WRT.at(origin, name, "is marked @Constant"));
    }
  }

  private int order() {
    int order = member("order").map(Integer.class::cast).orElse(1);
    if (order != 1 && order != 2) {
      problems.add(Message.BAD_ORDER.at(origin, order, "as only 1 and 2 are known"));
    } else if (order == 2
        && !TensorCalls.isTensor(method.getReturnType())
        && !Holdings.isNumber(method.getReturnType())) {
      problems.add(
          Message.BAD_ORDER.at(origin, order, "as the result is " + method.getReturnType()));
    }
    return order;
  }

  private List<String> wrt() {
    return member("wrt").orElse(null) instanceof List<?> items
        ? Lists.map(items, item -> ((AnnotationValue) item).getValue().toString())
        : List.of();
  }

  private Optional<Object> member(String name) {
    return Syntax.annotation(method, "Differentiable")
        .orElseThrow()
        .getElementValues()
        .entrySet()
        .stream()
        .filter(entry -> Syntax.name(entry.getKey()).equals(name))
        .map(entry -> entry.getValue().getValue())
        .findFirst();
  }
}
