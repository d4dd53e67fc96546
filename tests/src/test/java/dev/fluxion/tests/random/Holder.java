package dev.fluxion.tests.random;

/** A name in scope whose value is reached through {@link Places}. Its access holds for all that it leads to. */
record Holder(String name, Shape shape, Access access, Binding binding) {
  enum Binding {
    LOCAL,
    FINAL,
    STATIC
  }

  Holder readOnly() {
    return new Holder(name, shape, Access.READ, binding);
  }

  boolean isAssignable() {
    return binding != Binding.FINAL && access.allows(Access.REBIND);
  }

  String declaration() {
    return (binding == Binding.FINAL ? "final " : "") + shape + " " + name;
  }

  @Override
  public String toString() {
    return name;
  }
}
