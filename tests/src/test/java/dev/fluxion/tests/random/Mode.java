package dev.fluxion.tests.random;

import dev.fluxion.tests.harness.Argument;
import dev.fluxion.tests.harness.Compilation;
import dev.fluxion.tests.harness.DerivativeCheck;
import dev.fluxion.tests.harness.Javac;
import dev.fluxion.tests.harness.Original;
import dev.fluxion.tests.harness.Slope;
import java.util.List;
import java.util.Random;

/** How programs are compiled, and so what can be checked. */
enum Mode {
  OPTIMISED,
  UNOPTIMISED,
  /** Without the processor: checks the generator itself. */
  ORIGINALS_ONLY;

  Javac javac() {
    return this == ORIGINALS_ONLY
        ? Javac.plain()
        : Javac.withFluxion().optimize(this == OPTIMISED).options("-Afluxion.lanes=always");
  }

  Slope check(Program program, Compilation compilation, List<Argument> point, Random random) {
    Original original = program.original(compilation);
    if (this == ORIGINALS_ONLY) {
      return original.slopeAt(point, random);
    }
    if (program.isParallel()) {
      return DerivativeCheck.ofParallel(original).at(point, random);
    }
    return (program.sumsStreams()
            ? DerivativeCheck.ofReordered(original)
            : DerivativeCheck.of(original))
        .at(point, random);
  }
}
