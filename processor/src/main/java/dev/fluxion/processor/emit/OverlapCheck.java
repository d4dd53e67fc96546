package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.fluxion.processor.analysis.Footprint;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the check that no object leads a method to one of its inputs by a second way. */
final class OverlapCheck {
  private OverlapCheck() {}

  /**
   * Gives the check, if one is needed. Arguments that are arrays of numbers have quicker ones.
   *
   * @param buffers the arrays of derivatives that the method writes
   * @param registers whether the method's {@code boundary} may have registered parts of the inputs
   */
  static Optional<CodeBlock> of(
      Derivation derivation,
      List<ApiMethod.Argument> arguments,
      List<Typed> buffers,
      GeneratedClass target,
      boolean registers) {
    Footprint footprint = derivation.footprint();
    List<ApiMethod.Argument> roots =
        Lists.filter(arguments, a -> Footprint.mayLeadToInput(a.type()));
    boolean hasObjects = roots.stream().anyMatch(a -> !a.type().isDifferentiable())
        || footprint.statics().stream().anyMatch(field -> !field.type().isDifferentiable());
    boolean byIdentity = registers && footprint.mixes();
    List<Typed> endangered = Lists.filter(
        buffers, buffer -> footprint.heldLeaves().contains(buffer.type().leaf()));
    boolean matters = footprint.hasConflicts() || footprint.hasExposure() || !endangered.isEmpty();
    if (!byIdentity && !(hasObjects && matters)) {
      return Optional.empty();
    }
    CodeBlock.Builder code = CodeBlock.builder()
        .add(
            "new $T($L)$>$>",
            TypeNames.runtime("Overlaps"),
            operands(
                target.fill(links(derivation), List.of()).block(),
                footprint.written().get(arguments.size())));
    if (footprint.hasExposure()) {
      code.add("\n.viewedBy($L)", texts(footprint.viewers()));
      expose(footprint.exposed().get(arguments.size()), code);
    }
    for (ApiMethod.Argument root : roots) {
      List<String> texts =
          Lists.concat(List.of(root.name()), footprint.written().get(arguments.indexOf(root)));
      code.add(
          "\n.$L($L)",
          root.use().exclusive() ? "input" : "constant",
          operands(root.value().block(), texts));
      expose(footprint.exposed().get(arguments.indexOf(root)), code);
    }
    for (Typed buffer : endangered) {
      code.add("\n.buffer($L)", operands(buffer.block(), List.of(buffer.block().toString())));
    }
    for (Footprint.Static field : footprint.statics()) {
      code.add(
          "\n.constant($L)",
          operands(target.fill(field.code(), List.of()).block(), List.of(field.description())));
    }
    return Optional.of(
        code.add("\n.refuse($L)$<$<", byIdentity ? "boundary" : "null").build());
  }

  private static void expose(Set<String> types, CodeBlock.Builder code) {
    if (!types.isEmpty()) {
      code.add("\n.exposing($L)", texts(types));
    }
  }

  private static CodeBlock texts(Collection<String> texts) {
    return Code.commas(Lists.map(texts, Code::text));
  }

  private static Template links(Derivation derivation) {
    ObjectType type = ObjectType.runtime("Links");
    List<List<Object>> fields = Lists.map(
        derivation.footprint().links(),
        field -> List.of(
            ", ",
            new Template.Constant(Value.text(
                (field.input() ? "" : "@Constant ") + field.owner() + "." + field.name()))));
    List<Template.Part> creation = Template.parts(
        "new ",
        type,
        "(",
        ObjectType.of("java.lang.invoke", "MethodHandles"),
        ".lookup()",
        fields,
        ")");
    return Template.of(
        Template.Form.PRIMARY,
        new Template.Cached(derivation.signature().name() + "Links", type, creation));
  }

  private static CodeBlock operands(CodeBlock first, Collection<String> texts) {
    return Code.commas(Lists.concat(List.of(first), Lists.map(texts, Code::text)));
  }
}
