package dev.fluxion.processor.emit;

/** The means by which one generated class converts between users' derivatives and shadows. */
record Converters(DerivativeTypes types, RecordCode records, Structures structures) {
  Converters(GeneratedClass target, DerivativeTypes types) {
    this(types, new RecordCode(target), new Structures(target, types));
  }
}
