package dev.fluxion.processor.kernel;

import dev.fluxion.processor.analysis.LinearForm;
import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The intermediate results of a loop that are worked out for a whole block of iterations at once. */
final class Temporaries {
  /** The iterations in a block, whose temporaries then stay in the first-level cache. */
  static final int BLOCK = 256;

  /** A little more than a block, so that temporaries do not meet in the cache's sets. */
  private static final int STRIDE = BLOCK + 8;

  /** The array that holds them all. */
  final Value scratch = Value.named(new ArrayType(Scalar.DOUBLE), "scratch");

  /** The sum that each stands for, which may have earlier ones as factors. */
  final Map<Lane, List<Term>> sums = new LinkedHashMap<>();

  /** A single term that stands for a sum. */
  Term of(List<Term> sum) {
    Lane lane = new Lane(scratch, new LinearForm(Map.of(), length()));
    sums.put(lane, sum);
    return Term.of(lane);
  }

  int length() {
    return sums.size() * STRIDE;
  }
}
