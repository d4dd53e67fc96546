package dev.fluxion.processor.graph;

import java.util.List;

/** The operations on objects and references. An object that a field is selected from comes first. */
public sealed interface ObjectOp extends Op {
  RequireNonNull REQUIRE_NON_NULL = new RequireNonNull();

  /**
   * Makes an object. Its first operands are the values of some fields, and its other fields are
   * zero. Any further operands only serve the code. It has no effect, unless its class is an
   * {@linkplain ClassInfo.Kind#EXTENSION extension}.
   */
  record New(ClassInfo of, List<Field> fields, Template code) implements ObjectOp {
    @Override
    public String toString() {
      return "new " + of.name();
    }
  }

  /** An operation on one field. */
  sealed interface Access extends ObjectOp {
    Field field();
  }

  /** Reads a field. Only a {@link Role#PRIMAL} read may find its object null. */
  record Get(Field field) implements Access {
    @Override
    public String toString() {
      return "get " + field.owner() + "." + field.name();
    }
  }

  /** Sets a field to the last operand. */
  record Put(Field field) implements Access {
    @Override
    public String toString() {
      return "put " + field.owner() + "." + field.name();
    }
  }

  /** Adds the last operand to a field of a shadow. */
  record Accumulate(Field field) implements Access {
    @Override
    public String toString() {
      return "accumulate " + field.owner() + "." + field.name();
    }
  }

  /**
   * Gives its operand under another type.
   *
   * @param checked whether it may throw
   * @param admits which objects can come out of it
   */
  record Cast(Template code, boolean checked, Filter admits) implements ObjectOp {
    /** A cast to a supertype. */
    public static Cast to(Type type) {
      return new Cast(code(type), false, Filter.ANY);
    }

    /** Whether it only goes to a supertype, as an assignment would by itself. */
    public boolean onlyWidens() {
      return !checked && admits.equals(Filter.ANY);
    }

    /** A cast to a subtype. */
    public static Cast down(Type type, Filter admits) {
      return new Cast(code(type), true, admits);
    }

    /** No cast at all, but a note for the analyses that only some objects come this way. */
    public static Cast note(Filter admits) {
      return new Cast(Template.of(Template.Form.PRIMARY, Template.TIGHT), false, admits);
    }

    private static Template code(Type type) {
      return Template.cast(type, Template.TIGHT);
    }

    @Override
    public String toString() {
      return checked ? "checked cast" : "cast";
    }
  }

  /** Whether its operand is one of the objects that a filter admits. It cannot throw. */
  record Test(Template code, Filter admits) implements ObjectOp {
    @Override
    public String toString() {
      return "test";
    }
  }

  /** Throws if its operand is null. */
  record RequireNonNull() implements ObjectOp {
    @Override
    public String toString() {
      return "require non-null";
    }
  }

  /**
   * Gives the shadow of its first operand: the second, or if that is null, the one that the tape
   * keeps for the object's identity.
   */
  record Resolve(ShadowClass of) implements ObjectOp {
    @Override
    public String toString() {
      return "resolve " + of;
    }
  }
}
