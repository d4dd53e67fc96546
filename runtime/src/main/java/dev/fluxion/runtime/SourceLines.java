package dev.fluxion.runtime;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On a member of a generated class, says which of the user's lines that class's statements record for. An
 * annotation can be read even where a module is not open. For generated code only.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface SourceLines {
  /**
   * Rows such as {@code "120-122: Model.java:15, in the loop at Model.java:12"}: lines of the generated file,
   * their source, and the outermost loop around it in the same method, if there is one.
   */
  String[] value();
}
