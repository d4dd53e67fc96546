package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Optional;

/**
 * A method that subclasses may override. Every function that it leads to takes the same operands,
 * the receiver first, and gives the same results.
 */
public interface Selector {
  /** On which occasions compiled code calls a method. */
  enum Occasion {
    /** On any object that it holds, as it does {@code hashCode}. */
    HELD,
    /** When it turns an object into text. */
    SHOWN,
    /** Only on an object that it was given for the purpose. */
    GIVEN
  }

  Occasion occasion();

  /** The types of the operands, the receiver's first. */
  List<Type> parameters();

  /** The type of the result, if there is one. */
  List<Type> results();

  /** The function that runs for instances of a class, if it has a body in sight. */
  Optional<Procedure.Id> implementationIn(ClassInfo receiver);

  /** The known classes that a receiver may have if it was made elsewhere. */
  List<ClassInfo> candidates();

  /** Whether the JDK's own classes have the method, text and boxes among them, which have no locations. */
  boolean isImplementedByJdk();

  /** The function for every other receiver: the call as foreign code, or a model of it. */
  Procedure.Id fallback();
}
