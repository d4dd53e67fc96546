package dev.fluxion.processor.graph;

/** An array type of any rank. */
public record ArrayType(Type element) implements Type {

  @Override
  public int rank() {
    return element.rank() + 1;
  }

  @Override
  public Type leaf() {
    return element.leaf();
  }

  @Override
  public Type erasure() {
    return new ArrayType(element.erasure());
  }

  @Override
  public String toString() {
    return element + "[]";
  }
}
