package dev.fluxion.processor.library;

import dev.fluxion.processor.graph.Lists;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes into a source file the methods that Lombok added to its classes, so that the code which
 * calls them compiles. A getter or a setter gets its body, which is then checked like any other.
 * The rest are native, and so count as compiled code. No line moves.
 */
public final class AddedMethods {
  private AddedMethods() {}

  /** Whether a file's classes may have methods that it lacks. In any other, those would be a mismatch. */
  public static boolean mayLack(String source) {
    return source.contains("import lombok.") || source.contains("@lombok.");
  }

  public static String complete(String source, List<ClassFile> classes) {
    String text = source;
    for (ClassFile type :
        Lists.filter(classes, each -> !Steps.nameOf(each.name()).isEmpty())) {
      Matcher opening = Pattern.compile("(?m)^[\\w@ \t]*\\bclass\\s+"
              + Pattern.quote(Steps.nameOf(type.name())) + "\\b[^{;]*\\{")
          .matcher(text);
      if (opening.find()) {
        String added = type.methods().stream()
            .filter(method -> !method.isSynthetic()
                && !method.name().startsWith("<")
                && !declares(source, method))
            .map(method -> declaration(type, method))
            .collect(Collectors.joining());
        text = text.substring(0, opening.end()) + added + text.substring(opening.end());
      }
    }
    return text;
  }

  private static boolean declares(String source, ClassFile.Member method) {
    return Pattern.compile("[\\w>\\]](?<!return|else)\\s+" + Pattern.quote(method.name())
            + "\\s*\\([^;{]*\\)[\\w\\s,.]*[{;]")
        .matcher(source)
        .results()
        .anyMatch(match -> match.group().endsWith("{") || Modifier.isAbstract(method.flags()));
  }

  private static String declaration(ClassFile type, ClassFile.Member method) {
    List<String> parameters = Bytecode.parametersOf(method);
    String result = method.descriptor().substring(method.descriptor().indexOf(')') + 1);
    String head = IntStream.range(0, parameters.size())
        .mapToObj(i -> nameOf(parameters.get(i)) + " argument" + i)
        .collect(Collectors.joining(", ", nameOf(result) + " " + method.name() + "(", ")"));
    Optional<String> body = type.fields().stream()
        .filter(field -> !method.isStatic()
            && method.name().matches("(?i)(get|is|set)?" + Pattern.quote(field.name())))
        .findFirst()
        .filter(field -> method.descriptor().equals("()" + field.descriptor())
            || method.descriptor().equals("(" + field.descriptor() + ")V"))
        .map(field -> parameters.isEmpty()
            ? "return this." + field.name()
            : "this." + field.name() + " = argument0");
    String modifiers =
        Modifier.toString(method.flags() & Modifier.methodModifiers() & ~Modifier.STRICT);
    return " " + modifiers + " "
        + body.map(code -> head + " { " + code + "; }").orElse("native " + head + ";");
  }

  private static String nameOf(String descriptor) {
    return Bytecode.typeName(descriptor).replace('$', '.');
  }
}
