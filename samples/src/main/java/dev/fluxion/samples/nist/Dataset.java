package dev.fluxion.samples.nist;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The contents of one of NIST's files. */
record Dataset(Problem problem, List<Parameter> parameters, List<Observation> observations) {
  static final int STARTS = 2;

  /** Its first guesses, and its certified value and standard deviation. */
  record Parameter(List<Double> starts, double value, double deviation) {}

  record Observation(double x, double y) {}

  double[] eachParameter(ToDoubleFunction<Parameter> part) {
    return parameters.stream().mapToDouble(part).toArray();
  }

  double[] eachObservation(ToDoubleFunction<Observation> part) {
    return observations.stream().mapToDouble(part).toArray();
  }
}
