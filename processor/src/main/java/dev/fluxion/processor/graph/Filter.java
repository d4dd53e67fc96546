package dev.fluxion.processor.graph;

/** A set of objects, going by their classes. An object that was made elsewhere may be in any. */
public sealed interface Filter {
  Filter ANY = new Subtypes("java.lang.Object", false);

  boolean admits(ClassInfo type);

  /** Whether it may hold an object that the JDK made of one of its own classes. */
  boolean admitsForeign();

  /** The instances of a class or an interface. */
  record Subtypes(String name, boolean inSight) implements Filter {
    @Override
    public boolean admits(ClassInfo type) {
      return equals(ANY) || type.supertypes().contains(name);
    }

    @Override
    public boolean admitsForeign() {
      return !inSight;
    }
  }

  /** The instances of a class, and not those of its subclasses. */
  record Exactly(ClassInfo of) implements Filter {
    @Override
    public boolean admits(ClassInfo type) {
      return type.equals(of);
    }

    @Override
    public boolean admitsForeign() {
      return false;
    }
  }

  /** The receivers for which a method has no body in sight. */
  record Unimplemented(Selector selector) implements Filter {
    @Override
    public boolean admits(ClassInfo type) {
      return selector.implementationIn(type).isEmpty();
    }

    @Override
    public boolean admitsForeign() {
      return true;
    }
  }
}
