package dev.fluxion.processor.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Wildcard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the graph's types into JavaPoet's. */
final class TypeNames {
  private TypeNames() {}

  static ClassName runtime(String simpleName) {
    return ofClass(ObjectType.runtime(simpleName));
  }

  static TypeName of(@Nullable Type type) {
    if (type == null) {
      return TypeName.VOID;
    } else if (type instanceof Scalar scalar) {
      return ofClass(scalar.boxed()).unbox();
    } else if (type instanceof Wildcard wildcard) {
      TypeName bound = of(wildcard.bound());
      return wildcard.isUpper()
          ? WildcardTypeName.subtypeOf(bound)
          : WildcardTypeName.supertypeOf(bound);
    } else if (type instanceof ObjectType object) {
      return object.arguments().isEmpty()
          ? ofClass(object)
          : ParameterizedTypeName.get(
              ofClass(object),
              object.arguments().stream().map(TypeNames::of).toArray(TypeName[]::new));
    }
    return ArrayTypeName.of(of(type.element()));
  }

  static ClassName ofClass(ObjectType type) {
    List<String> names = type.simpleNames();
    return ClassName.get(
        type.packageName(), names.get(0), Lists.from(names, 1).toArray(String[]::new));
  }
}
