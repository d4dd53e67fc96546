package dev.fluxion.processor.emit;

import static dev.fluxion.processor.emit.RecordMethods.derivative;
import static dev.fluxion.processor.emit.RecordMethods.element;
import static dev.fluxion.processor.emit.RecordMethods.references;
import static dev.fluxion.processor.emit.RecordMethods.returnIfNull;
import static dev.fluxion.processor.emit.RecordMethods.value;

import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Shape;
import java.util.List;

/** Writes straight-line checks that a derivative has the shape of a tree of records and arrays. */
final class RecordChecks {
  private static final ObjectType MISFIT = ObjectType.runtime("Misfit");

  private final RecordMethods methods;

  RecordChecks(RecordMethods methods) {
    this.methods = methods;
  }

  /** Where a derivative does not fit its value. */
  Typed misfit(Shape shape, Typed value, Typed derivative, String nullIsZero) {
    Typed lenient = new Typed(nullIsZero, Scalar.BOOLEAN);
    String shallow = shape instanceof Shape.Instances ? "ofNulls" : "ofArrays";
    if (isFlat(shape)) {
      return Typed.of(
          MISFIT,
          "$T.$L($L, $L, $L)",
          TypeNames.of(MISFIT),
          shallow,
          value.block(),
          derivative.block(),
          nullIsZero);
    }
    List<Typed> parameters =
        List.of(value(shape), derivative(shape), new Typed("nullIsZero", Scalar.BOOLEAN));
    return methods.call(
        shape,
        "check",
        "Checks a derivative's shape",
        MISFIT,
        parameters,
        List.of(value, derivative, lenient),
        body -> {
          TypeName misfit = TypeNames.of(MISFIT);
          body.addStatement("$1T misfit = $1T.$2L(value, derivative, nullIsZero)", misfit, shallow);
          returnIfNull(body, "value == null || derivative", "misfit");
          if (shape instanceof Shape.Container array) {
            Typed inner = misfit(
                array.element(),
                element(array, "value"),
                element(array, "derivative"),
                "nullIsZero");
            body.beginControlFlow("for (int i = 0; misfit == null && i < value.length; i++)")
                .addCode("misfit = $T.inElement(i, $L);\n", misfit, inner.block())
                .endControlFlow();
          } else {
            VariantCode members = methods.members(shape);
            references(members)
                .forEach(i -> body.addCode(
                    "misfit = $T.orField(misfit, $L,$W$L);\n",
                    misfit,
                    Code.text(members.field(i).name()),
                    misfit(
                            members.shape(i),
                            members.get(i, value(shape)),
                            members.get(i, derivative(shape)),
                            "nullIsZero")
                        .block()));
          }
          body.addStatement("return misfit");
        });
  }

  /** Whether there is nothing to check below its top level but rows. */
  static boolean isFlat(Shape shape) {
    return shape.children().stream().allMatch(child -> child.type().isFloating());
  }
}
