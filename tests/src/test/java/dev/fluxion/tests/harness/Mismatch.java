package dev.fluxion.tests.harness;

/** A failed check. Its name stays the same when the numbers change, so failures can be grouped. */
public final class Mismatch extends AssertionError {
  private static final long serialVersionUID = 1;

  private final String check;

  public Mismatch(String check, String detail) {
    super(check + ": " + detail);
    this.check = check;
  }

  public String check() {
    return check;
  }
}
