package dev.fluxion.processor.emit;

/** The means by which one generated class converts between users' derivatives and shadows. */
record Converters(
    DerivativeTypes types, RecordCode records, RecordChecks checks, Structures structures) {
  static Converters of(GeneratedClass target, DerivativeTypes types) {
    RecordMethods methods = new RecordMethods(target);
    return new Converters(
        types, new RecordCode(methods), new RecordChecks(methods), new Structures(target, types));
  }
}
