package dev.fluxion.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Shape;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Variant;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the class of the derivatives of some declared types, with a slot for each known field. */
final class DerivativeClass {
  final ObjectType type;

  private final GeneratedClass home;
  private final Shape.Instances widest;
  private final List<Variant> variants;
  private final boolean isPublic;
  private final NameScope names = new NameScope(GeneratedClass.OBJECT_METHODS);
  private final List<Slot> slots = new ArrayList<>();
  private final Set<Slot> inputSlots = new HashSet<>();
  private final Map<String, List<Slot>> slotsByVariant = new HashMap<>();

  /** Serves the fields of one name and type in all the classes that have one. */
  record Slot(String name, String field, Type type) {}

  DerivativeClass(GeneratedClass home, List<Shape.Instances> shapes, boolean isPublic) {
    this.home = home;
    this.isPublic = isPublic;
    widest =
        Collections.max(shapes, Comparator.comparing(shape -> shape.variants().size()));
    variants = shapes.stream().flatMap(shape -> shape.variants().stream()).toList();
    String name = home.typeNames.claim(widest.name() + "Derivative");
    type =
        new ObjectType(home.name.packageName(), List.of(home.name.simpleName(), name), List.of());
  }

  /** One slot for each of a class's members. */
  List<Slot> slotsOf(Variant variant) {
    return Maps.get(slotsByVariant, variant.key());
  }

  void write(DerivativeTypes types) {
    variants.forEach(
        variant -> slotsByVariant.computeIfAbsent(variant.key(), key -> assign(variant, types)));
    TypeSpec.Builder spec = TypeSpec.classBuilder(TypeNames.ofClass(type))
        .addJavadoc("A gradient, tangent or seed for {@code $L}, field by field.\n", widest.name())
        .addModifiers(Modifier.STATIC, Modifier.FINAL)
        .addMethod(MethodSpec.constructorBuilder()
            .addJavadoc("Makes one whose numbers are zero and whose references are null.\n")
            .addModifiers(Modifier.PUBLIC)
            .build());
    Holder.serializable(spec, ClassName.get(Serializable.class));
    if (isPublic) {
      spec.addModifiers(Modifier.PUBLIC);
    }
    List<Slot> inputs = Lists.filter(slots, inputSlots::contains);
    if (MethodWriter.fitsSlots(Lists.map(inputs, Slot::type))) {
      spec.addMethod(constructor(inputs));
    }
    slots.forEach(slot -> addAccessors(spec, slot));
    Set<String> taken = new HashSet<>(Lists.map(slots, Slot::field));
    variants.stream()
        .flatMap(variant -> variant.constants().stream())
        .filter(constant -> taken.add(constant.name()))
        .forEach(constant -> spec.addMethod(accessor(constant)));
    home.mention(type);
    home.addType(spec.addMethod(Holder.printout()).build());
  }

  private List<Slot> assign(Variant variant, DerivativeTypes types) {
    List<Slot> own = new ArrayList<>();
    for (Variant.Member member : variant.members()) {
      String field = member.field().name();
      Type slotType = types.of(member.shape());
      own.add(slots.stream()
          .filter(slot ->
              slot.field().equals(field) && slot.type().equals(slotType) && !own.contains(slot))
          .findFirst()
          .orElseGet(() -> addSlot(field, slotType, variant)));
      if (member.isInput()) {
        inputSlots.add(own.get(own.size() - 1));
      }
    }
    return own;
  }

  private Slot addSlot(String field, Type slotType, Variant variant) {
    boolean clashes = slots.stream().anyMatch(slot -> slot.field().equals(field));
    Slot slot =
        new Slot(names.claim(clashes ? field + "Of" + variant.name() : field), field, slotType);
    slots.add(slot);
    return slot;
  }

  private static MethodSpec constructor(List<Slot> inputs) {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
        .addJavadoc("Makes one from the derivative of each field that is an input.\n")
        .addModifiers(Modifier.PUBLIC);
    inputs.forEach(slot -> constructor
        .addParameter(TypeNames.of(slot.type()), slot.name())
        .addStatement("this.$1L = $1L", slot.name()));
    return constructor.build();
  }

  private void addAccessors(TypeSpec.Builder spec, Slot slot) {
    TypeName slotType = TypeNames.of(slot.type());
    spec.addField(slotType, slot.name(), Modifier.PRIVATE)
        .addMethod(MethodSpec.methodBuilder(slot.name())
            .addJavadoc("Returns the derivative of {@code $L}.\n", slot.field())
            .addModifiers(Modifier.PUBLIC)
            .returns(slotType)
            .addStatement("return $L", slot.name())
            .build())
        .addMethod(MethodSpec.methodBuilder(slot.name())
            .addJavadoc("Sets the derivative of {@code $L}, and returns this.\n", slot.field())
            .addModifiers(Modifier.PUBLIC)
            .returns(TypeNames.of(type))
            .addParameter(slotType, slot.name())
            .addStatement("this.$1L = $1L", slot.name())
            .addStatement("return this")
            .build());
  }

  private MethodSpec accessor(Variant.Constant constant) {
    Type result = constant.type();
    String zero = result.isReference() ? "null" : result == Scalar.BOOLEAN ? "false" : "0";
    return MethodSpec.methodBuilder(names.claim(constant.name()))
        .addJavadoc("Returns $L, as {@code $L} has no derivative.\n", zero, constant.name())
        .addModifiers(Modifier.PUBLIC)
        .returns(TypeNames.of(
            result.isReference() && !result.isDifferentiable() ? ObjectType.OBJECT : result))
        .addStatement("return $L", zero)
        .build();
  }
}
