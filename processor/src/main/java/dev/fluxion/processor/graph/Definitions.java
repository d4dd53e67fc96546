package dev.fluxion.processor.graph;

import java.util.Optional;

/** The functions that a traced method may come to call. Each is traced when it is first asked for. */
public interface Definitions {
  /** The same function for each request, so it must be copied before it joins a program. */
  Procedure get(Procedure.Id id);

  /** How to call the user's own code for a function, or {@link Template#NONE}. It traces nothing. */
  Template originalOf(Procedure.Id id);

  /** For a function of kind {@link Procedure.Kind#RULED}, the same call without the rule. */
  Procedure.Id withoutRule(Procedure.Id id);

  /** For a function of kind {@link Procedure.Kind#RULED}, the same call with even a {@code @VjpRule} traced. */
  Procedure.Id withTracedRule(Procedure.Id id);

  /** The static field that an operation reads, if that is what it does. */
  Optional<StaticField> staticFieldOf(Op op);

  /** Adds a function that was not traced from source. */
  void add(Procedure procedure);

  /** A new class within the generated one, which has no fields yet. */
  ShadowClass newClass(String wantedName, String description);
}
