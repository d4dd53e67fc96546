package dev.fluxion.processor;

import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Verifier;
import dev.fluxion.processor.simplify.DeadCode;
import dev.fluxion.processor.simplify.Fold;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Runs passes as the options say: verified or not, with or without those that only optimise. */
final class Passes {
  final Options options;
  private final BiConsumer<String, Program> dump;

  /** Calls {@code dump} with each phase's name and result. */
  Passes(Options options, BiConsumer<String, Program> dump) {
    this.options = options;
    this.dump = dump;
  }

  /** The same, with something in front of the names of the phases. */
  Passes prefixed(String prefix) {
    return new Passes(options, (name, program) -> dump.accept(prefix + name, program));
  }

  @SafeVarargs
  final Program apply(Program program, UnaryOperator<Program>... passes) {
    Program current = program;
    for (UnaryOperator<Program> pass : passes) {
      current = verified(pass.apply(current));
    }
    return current;
  }

  /** Applies passes that only make a derivative faster. */
  @SafeVarargs
  final Program optimise(Program program, UnaryOperator<Program>... passes) {
    Program current = program;
    for (UnaryOperator<Program> pass : passes) {
      current = options.optimize() ? apply(current, pass) : current;
    }
    return current;
  }

  Program simplify(Program program) {
    return apply(program, Fold::run, DeadCode::run);
  }

  /** Ends a phase. */
  Program phase(String name, Program program) {
    dump.accept(name, program);
    return verified(program);
  }

  Program verified(Program program) {
    if (options.verify()) {
      Verifier.verify(program);
    }
    return program;
  }
}
