package dev.fluxion.runtime;

/** The derivatives of one object's fields, in a form that a pullback can copy. For generated code only. */
public abstract class Shadow implements Cloneable {
  /** Makes a shadow of zeros. */
  protected Shadow() {}

  /** Replaces each field by what the copier gives for it. */
  protected abstract void copyFields(Copier copier);

  final Shadow shallowCopy() {
    try {
      return (Shadow) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
