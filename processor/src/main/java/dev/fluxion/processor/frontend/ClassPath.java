package dev.fluxion.processor.frontend;

import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a private javac sees of the host's classes.
 *
 * @param sourceClasses the top-level classes that the host compiles, less those that Fluxion wrote
 * @param ruleClasses those of the host's classes, at any depth, that have rules
 * @param regenerated the classes to hide, because an earlier build may have left stale copies
 * @param asksHost the packages that the host must list, where {@link Jars} will not do
 * @param storedSource whether the source that libraries store stands in for their class files
 * @param jars what has been found out about the libraries, which outlasts one javac
 * @param outlines source that has the methods of the classes yet to be generated, by their names
 */
public record ClassPath(
    Set<String> sourceClasses,
    Set<String> ruleClasses,
    Set<String> regenerated,
    Predicate<String> asksHost,
    boolean storedSource,
    Jars jars,
    Map<String, String> outlines) {
  public ClassPath withOutlines(Map<String, String> newOutlines) {
    return new ClassPath(
        sourceClasses, ruleClasses, regenerated, asksHost, storedSource, jars, newOutlines);
  }
}
