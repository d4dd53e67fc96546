package dev.fluxion.processor.graph;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
/**
 * The generated class of the shadows of one family of classes: a class and all its subclasses. As a
 * part of a template, it stands for its own name. It gains fields as they are asked for.
 */
public final class ShadowClass implements Template.Part {
  private final String name;
  private final String family;
  private final Map<Field, Field> fields = new LinkedHashMap<>();

  /** Takes a name that nothing else in the generated class has. */
  public ShadowClass(String name, String family) {
    this.name = name;
    this.family = family;
  }

  public ObjectType type() {
    return ObjectType.generated(name);
  }

  /** What it is the shadow of, for its Javadoc. */
  public String family() {
    return family;
  }

  public Collection<Field> fields() {
    return fields.values();
  }

  /** Makes a shadow whose derivatives are all zero. */
  public ObjectOp.New creation() {
    Template test = Template.of(Template.Form.LOOSE, Template.TIGHT, " instanceof ", this);
    ClassInfo info = new ClassInfo(name, ClassInfo.Kind.OTHER, type(), Set.of(name), test, this, List::of);
    return new ObjectOp.New(info, List.of(), Template.of(Template.Form.STATEMENT, "new ", this, "()"));
  }

  /** A shadow's own shadow is of the same class. */
  Field fieldFor(Field primal) {
    return primal.owner().equals(name) ? primal : fields.computeIfAbsent(primal, this::declare);
  }

  private Field declare(Field primal) {
    Set<String> taken = new HashSet<>(Lists.map(fields(), Field::name));
    String fieldName = primal.name();
    while (taken.contains(fieldName)) {
      fieldName += "_";
    }
    List<Template.Part> access = Template.parts(Template.TIGHT, "." + fieldName);
    return new Field(name, fieldName, primal.type().derivative(), type(), Field.Mutability.MUTABLE, true,
        Template.of(Template.Form.PRIMARY, access),
        Template.of(Template.Form.STATEMENT, access, " = ", new Template.Operand(1, false)), this);
  }

  @Override
  public String toString() {
    return name;
  }
}
