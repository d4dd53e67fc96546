package dev.fluxion.tests.random;

import java.util.regex.Pattern;

/** Marks some of a program's loops and methods with {@code @Checkpoint}, which must change no result. */
final class Checkpoints {
  private static final Pattern LOOP = Pattern.compile("for \\((?=[\\w<>\\[\\]]+ \\w+ [=:])");
  private static final Pattern METHOD = Pattern.compile("static (?=\\S+ helper\\d+\\()");

  private Checkpoints() {}

  static Program addedTo(Program program) {
    Dice dice = new Dice(program.seed());
    String loops = LOOP.matcher(program.source())
        .replaceAll(
            loop -> dice.percent(40) ? "$0@Checkpoint(snapshots = " + dice.below(4) + ") " : "$0");
    return program.withSource(
        METHOD.matcher(loops).replaceAll(method -> dice.percent(40) ? "@Checkpoint $0" : "$0"));
  }
}
