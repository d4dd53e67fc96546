package dev.fluxion.processor.graph;

/** The functions that a traced method may come to call. Each is traced when it is first asked for. */
public interface Definitions {
  /** The same function for each request, so it must be copied before it joins a program. */
  Procedure get(Procedure.Id id);
}
