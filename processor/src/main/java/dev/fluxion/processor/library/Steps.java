package dev.fluxion.processor.library;

import dev.fluxion.processor.graph.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a body does, in the order of its code: its operators, constants, tests, calls, and uses of
 * variables, fields and elements. One is drawn up from source and one from a class file. What
 * differs between versions of javac is left out of both.
 */
public final class Steps {
  /** What a compiler calls or reads of its own accord, for boxes, text, null checks and switches. */
  private static final Pattern IMPLICIT = Pattern.compile(
      ".*\\$.*|get TYPE|new String(Builder|Buffer)|call (\\w+\\.valueOf|(boolean|byte|char|short|int|long|float|double)Value"
          + "|append|toString|getClass|Objects\\.requireNonNull)");

  private static final String ORDINAL = "call ordinal";
  private static final String FLOATING = "floating ";

  /** The step that reads an element. */
  public static final String ELEMENT = "element";

  /** How much of a body's code follows from its source alone. */
  public enum Detail {
    ALL,
    /** The compiler adds variables of its own. */
    NO_VARIABLES,
    /** The compiler also adds, repeats or moves steps, as for {@code finally}. */
    NO_ORDER
  }

  private record Step(String what, boolean onVariable) {}

  private final List<Step> steps = new ArrayList<>();

  /** A variable is known by the last store to it, since a class file need not have its name. */
  private final Map<Object, String> labels = new HashMap<>();

  private final Set<String> excused = new HashSet<>();
  private int stores;
  private Detail detail = Detail.ALL;

  /** Takes the parameters that the source declares. Variables that are not stored to are left out. */
  public Steps(List<?> parameters) {
    for (int i = 0; i < parameters.size(); i++) {
      labels.put(parameters.get(i), "parameter " + (i + 1));
    }
  }

  public void add(String what) {
    if (what.equals(ELEMENT) && endsWith(ORDINAL)) {
      // Only some compilers map an enum's ordinal through a table before a switch.
      return;
    }
    if (what.equals(constantStep(0)) && endsWith(constantStep(1))) {
      // This is how a comparison becomes a value.
      steps.remove(steps.size() - 1);
    } else if (!IMPLICIT.matcher(what).matches()) {
      steps.add(new Step(what, false));
    }
  }

  private boolean endsWith(String what) {
    return !steps.isEmpty() && steps.get(steps.size() - 1).what().equals(what);
  }

  public void constant(Number number) {
    add(constantStep(number));
  }

  private static String constantStep(Number number) {
    return "constant " + number.doubleValue();
  }

  /** Takes the operator as Java writes it, or "negate". */
  public void operator(String symbol, boolean floating) {
    add((floating ? FLOATING : "integer ") + symbol);
  }

  /** A jump that is taken if a comparison holds. */
  public void test(String symbol) {
    add("test " + symbol);
  }

  /** A call, which has the simple name of the declaring class if it is static. */
  public void call(Optional<String> owner, String name) {
    add("call " + owner.map(type -> type + ".").orElse("") + name);
  }

  /** The simple name of a class as steps have it, given its binary name. That of an anonymous one is empty. */
  public static String nameOf(String binaryName) {
    return binaryName.replaceFirst(".*[.$]\\d*", "");
  }

  public void load(Object variable) {
    if (labels.containsKey(variable)) {
      steps.add(new Step("load " + labels.get(variable), true));
    }
  }

  public void store(Object variable) {
    labels.put(variable, "local " + ++stores);
    steps.add(new Step("store", true));
  }

  public void increment(Object variable, int amount) {
    load(variable);
    add("increment " + amount);
    store(variable);
  }

  /** Leaves out every use of a constant that the class file may hold as text. */
  public void excuse(List<Number> numbers) {
    numbers.forEach(number -> excused.add(constantStep(number)));
  }

  /** Gives up some detail, for a construct that compilers translate in different ways. */
  public void limitTo(Detail most) {
    detail = most.compareTo(detail) > 0 ? most : detail;
  }

  /** Whether some steps come one right after another. */
  public boolean hasRun(String... run) {
    return Collections.indexOfSubList(Lists.map(steps, Step::what), List.of(run)) >= 0;
  }

  /** How these steps, from source, differ from those of a class file, if they do. */
  public Optional<String> differenceFrom(Steps compiled) {
    Detail level = Collections.max(List.of(detail, compiled.detail));
    List<String> own = compared(steps, level);
    List<String> other = compared(compiled.steps, level);
    if (level == Detail.NO_ORDER) {
      return own.stream()
          .filter(step -> !other.contains(step) && !step.matches("test.*|constant [01]\\.0"))
          .map(step -> "only the source has `" + step + "`")
          .findFirst()
          .or(() -> other.stream()
              .filter(step -> step.startsWith(FLOATING) && !own.contains(step))
              .map(step -> "only the class file has `" + step + "`")
              .findFirst());
    }
    int at = Arrays.mismatch(own.toArray(), other.toArray());
    return at < 0
        ? Optional.empty()
        : Optional.of(
            "the source has " + quote(own, at) + " where the class file has " + quote(other, at));
  }

  private List<String> compared(List<Step> all, Detail level) {
    Steps kept = new Steps(List.of());
    all.stream()
        .filter(step -> !excused.contains(step.what()))
        .filter(step -> level == Detail.ALL || !step.onVariable())
        .forEach(step -> kept.add(step.what()));
    return Lists.map(kept.steps, Step::what);
  }

  private static String quote(List<String> steps, int at) {
    return at < steps.size() ? "`" + steps.get(at) + "`" : "no more steps";
  }
}
