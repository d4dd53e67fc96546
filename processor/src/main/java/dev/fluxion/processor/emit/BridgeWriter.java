package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Writes a method that reaches a private member through a method handle. The JIT treats a handle in
 * a static final field as the member itself.
 */
final class BridgeWriter {
  private static final ClassName HANDLE = ClassName.get("java.lang.invoke", "MethodHandle");
  private static final ClassName HANDLES = ClassName.get("java.lang.invoke", "MethodHandles");
  private static final ClassName METHOD_TYPE = ClassName.get("java.lang.invoke", "MethodType");
  private static final ClassName MEMBERS = TypeNames.runtime("Members");

  private BridgeWriter() {}

  /** Adds the bridge to a class, and gives its name. */
  static String write(Template.Bridge bridge, GeneratedClass target) {
    boolean sets = bridge.access() == Template.Access.SETTER;
    String member = bridge.name().replaceAll("^this\\$\\d+$", "outer").replaceAll("^val\\$", "");
    String stem =
        member.equals(member.toUpperCase(Locale.ROOT)) ? member.toLowerCase(Locale.ROOT) : member;
    String prefix = sets ? "set" : bridge.access() == Template.Access.GETTER ? "get" : "";
    String name = target.methodNames.claim(
        prefix.isEmpty()
            ? member.replaceAll(".*[.$]", "allocate")
            : prefix + Names.capitalised(stem));

    String handle = target.addConstant(name + "Handle", HANDLE, lookUp(bridge));

    MethodSpec.Builder method = GeneratedClass.helper(name, bridge.result(), bridge.thrown())
        .addJavadoc(
            "Reaches a member of {@code $L} that this class may not name.\n",
            bridge.ownerBinaryName());
    Stream.concat(bridge.parameters().stream(), Stream.ofNullable(bridge.result()))
        .forEach(target::mention);
    List<String> arguments = new ArrayList<>();
    for (Type type : bridge.parameters()) {
      arguments.add("argument" + (arguments.size() + 1));
      method.addParameter(TypeNames.of(type), arguments.get(arguments.size() - 1));
    }
    CodeBlock call = CodeBlock.of("$L.invokeExact($L)", handle, String.join(", ", arguments));
    method.beginControlFlow("try");
    if (bridge.result() != null) {
      method.addStatement("return ($T) $L", TypeNames.of(bridge.result()), call);
    } else {
      method.addStatement("$L", call);
    }

    method
        .nextControlFlow("catch ($T failure)", Throwable.class)
        .addStatement("throw $T.rethrow(failure)", MEMBERS)
        .endControlFlow();
    target.addHelper(method.build());
    return name;
  }

  private static CodeBlock lookUp(Template.Bridge bridge) {
    List<CodeBlock> arguments = new ArrayList<>(List.of(CodeBlock.of("$T.lookup()", HANDLES)));
    List<String> texts = new ArrayList<>(List.of(bridge.ownerBinaryName()));
    if (bridge.access() != Template.Access.CONSTRUCTOR) {
      texts.add(bridge.name());
    }
    if (bridge.access() != Template.Access.GETTER && bridge.access() != Template.Access.SETTER) {
      texts.add(bridge.descriptor());
    }
    texts.forEach(text -> arguments.add(CodeBlock.of("$L", Literals.of(Value.text(text)))));
    List<TypeName> types = Lists.concat(
        List.of(TypeNames.of(bridge.result())),
        Lists.map(bridge.parameters(), type -> TypeNames.of(type.erasure())));
    arguments.add(CodeBlock.of(
        "$T.methodType($L)",
        METHOD_TYPE,
        Code.commas(Lists.map(types, t -> CodeBlock.of("$T.class", t)))));
    return CodeBlock.of(
        "$T.$L($L)",
        MEMBERS,
        bridge.access().name().toLowerCase(Locale.ROOT),
        Code.commas(arguments));
  }
}
