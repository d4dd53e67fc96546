package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Signature;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** What an entry hands to an API method that has more to do: nothing, a value, or a few in a class. */
final class Outcome {
  private final List<Holder.Component> components;
  private final TypeName type;

  Outcome(GeneratedClass target, Signature signature, List<Holder.Component> components) {
    this.components = components;
    if (components.size() < 2) {
      type = TypeNames.of(components.isEmpty() ? null : components.get(0).type());
      return;
    }
    ClassName name = target.name.nestedClass(
        target.typeNames.claim(Names.capitalised(signature.name()) + "Outcome"));
    TypeSpec.Builder spec = TypeSpec.classBuilder(name)
        .addJavadoc("What is known of {@code $L} before shadows are read.\n", signature.name())
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
    target.addType(Holder.withFields(spec, components).build());
    type = name;
  }

  TypeName type() {
    return type;
  }

  /** What the entry returns. */
  Optional<CodeBlock> of(List<CodeBlock> values) {
    return components.size() < 2
        ? values.stream().findFirst()
        : Optional.of(CodeBlock.of("new $T($L)", type, Code.commas(values)));
  }

  /** Writes the call of the entry, and gives the components. */
  List<Typed> receive(ApiMethod method, CodeBlock call) {
    if (components.isEmpty()) {
      method.statement("$L", call);
      return List.of();
    }
    boolean single = components.size() == 1;
    String name = method.local(single ? components.get(0).name() : "outcome");
    method.statement("$T $L = $L", type, name, call);
    return in(name);
  }

  /** The components, given the variable that holds what the entry returned. */
  List<Typed> in(String name) {
    boolean single = components.size() == 1;
    return Lists.map(components, c -> new Typed(single ? name : name + "." + c.name(), c.type()));
  }
}
