package dev.fluxion.processor.simd;

import dev.fluxion.processor.graph.Node;

/** Says why a loop stays off the SIMD lanes. The program is right without them. */
final class Declined extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String reason;

  Declined(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  /** Something that the loop does at a node, as in "takes a lock". */
  Declined(String deed, Node node) {
    this("it " + deed + " at " + node.origin().line());
  }

  static Declined unmirrored() {
    return new Declined("its sweeps do not mirror each other");
  }

  String reason() {
    return reason;
  }
}
