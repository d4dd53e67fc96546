package dev.fluxion.processor.diagnostic;

import dev.fluxion.processor.graph.Origin;
import java.util.List;
import java.util.Locale;

/** Everything that Fluxion can tell a user is wrong, each with its remedy. */
public enum Message {
  OPAQUE_CODE(
      "OpaqueCode",
      "a derivative would be lost in %s, which Fluxion cannot differentiate",
      "give it a @JvpRule or a @VjpRule, write this step in source that Fluxion can see, or wrap the"
          + " value in Gradients.stop if no derivative should pass"),
  SHARED_ARRAY(
      "SharedArray",
      "an array that carries derivatives is handed to %s, which may keep or change it unseen",
      "hand over a separate array of passive values, and copy between the two"),
  UNSEEN_WRITE(
      "UnseenWrite",
      "compiled code calls back into this write, so the derivative of what it stores or overwrites is"
          + " lost, and the result may depend on it",
      "call this code from a loop of your own, or store Gradients.stop(value) in memory that holds no derivatives"),
  STALE_CACHE(
      "StaleCache",
      "this cache outlives the call and goes by a value that carries a derivative, or by its text, bits or"
          + " hash, so a hit would give an earlier call's result, which has none",
      "create the cache inside the differentiated method, or, if it is empty whenever that starts,"
          + " use Gradients.stop(value) as its key"),
  LATE_INITIALISER(
      "LateInitialiser",
      "this field's initialiser may run during the call and read %s, whose derivative would be lost there",
      "compute the value inside the differentiated method, or let the initialiser read a field that"
          + " holds no derivatives"),
  NOT_COPYABLE(
      "NotCopyable",
      "%s cannot be reproduced in the generated class",
      "move this code into a method of its own that no derivative passes through"),
  RECORD_EFFECT(
      "RecordEffect",
      "this effect would happen twice, as the constructor of a record that computes its components"
          + " runs once more for their derivatives",
      "move the effect or the computation into a static factory method of the record"),
  RECORD_CONTENTS(
      "RecordContents",
      "a record's constructor makes this within a component, where its derivative would be lost once"
          + " it passes through a collection or compiled code",
      "make it in a static factory method of the record, and hand it to the constructor"),
  PARALLEL_DEPENDENCE(
      "ParallelDependence",
      "the iterations of a @Parallel loop must be independent, but %s",
      "make it local to the iteration or a sum, product, min or max, or remove @Parallel"),
  MISPLACED_PARALLEL(
      "MisplacedParallel",
      "@Parallel belongs on the variable that a for loop declares",
      "write for (@Parallel int i = 0; i < n; i++), or remove the annotation"),
  BAD_LOOP_MARK(
      "BadLoopMark",
      "this @%s is out of place: %s",
      "write for (@Checkpoint(snapshots = 10) int t = 0; ...) or for (@FixedPoint int k = 0; ...), or remove the annotation"),
  FIXED_POINT_SHAPE(
      "FixedPointShape",
      "the iterations of a @FixedPoint loop must be alike, and repeatable at the solution, but %s",
      "move that out of the loop, leave the loop by \"if (converged) break;\" at the top level of its body, or remove @FixedPoint"),
  FIXED_POINT_SEARCH(
      "FixedPointSearch",
      "the solution of this @FixedPoint loop depends on the inputs only through comparisons, so it would get no derivative",
      "remove @FixedPoint here, and follow the search by a @FixedPoint loop of Newton steps"),
  NESTED_FIXED_POINT(
      "NestedFixedPoint",
      "the reverse mode of this @FixedPoint loop cannot be differentiated again",
      "call the method's Jvp class inside the differentiated method instead of its Grad class, or remove @FixedPoint"),
  NESTED_TENSORS(
      "NestedTensors",
      "the reverse mode of this method's tensor operations cannot be differentiated again",
      "call the method's Jvp class inside the differentiated method instead of its Grad class, or use order = 2"),
  UNSUPPORTED_METHOD(
      "UnsupportedMethod",
      "@Differentiable needs a method with a body, but %s has none",
      "annotate a method that implements or calls it"),
  UNSUPPORTED_RESULT(
      "UnsupportedResult",
      "a result of type %s has no derivative",
      "return double or float, an array, record, class or collection that holds these, or void"),
  UNSUPPORTED_INPUT(
      "UnsupportedInput",
      "cannot differentiate by %s, because its type %s holds no double or float that is in sight and not @Constant",
      "leave it out of wrt, or declare it with a type whose source shows those numbers"),
  BAD_WRT(
      "BadWrt",
      "wrt names \"%s\", which %s",
      "list only \"this\" and parameters of this method that are not @Constant, each as a string of its own"),
  BAD_ORDER(
      "BadOrder",
      "cannot generate derivatives of order %s, %s",
      "use order 1, or order 2 on a method that returns double or float"),
  CIRCULAR(
      "Circular",
      "the derivative of %s would have to contain itself, since the method calls its own generated class",
      "move the part whose derivative it needs into a @Differentiable method of its own"),
  NO_ACTIVE_INPUT(
      "NoActiveInput",
      "%s has no input to differentiate by",
      "give it a double, a float, a Tensor, or an array or record of these that is not @Constant, or name a collection, a box, another object or \"this\" in wrt"),
  RULE_TARGET(
      "RuleTarget",
      "this rule has no method to be a rule for: %s",
      "name the class that declares the method, which must return double, float, an array of"
          + " these, void or, for a @JvpRule, a record of numbers"),
  RULE_SIGNATURE(
      "RuleSignature",
      "this rule does not fit its target: %s",
      "give the static method the signature that the annotation's documentation describes"),
  DUPLICATE_RULE(
      "DuplicateRule",
      "%s has more than one @%s: %s",
      "keep one; a rule in this compilation replaces those of its dependencies"),
  RULE_CONSTANT(
      "RuleConstant",
      "a value that carries a derivative reaches %s, which the rule takes to be constant",
      "give the rule a derivative for that parameter, or wrap the value in Gradients.stop"),
  NONLINEAR_RULE(
      "NonlinearRule",
      "a @JvpRule must be linear in its tangents, but %s",
      "only add tangents to each other and scale them by other values, and keep them in variables"
          + " and arrays of their own"),
  STORED_VERSION(
      "StoredVersion",
      "cannot differentiate %s: what its library stores has %s",
      "use a Fluxion as new as the one that built the library, or write a rule for the method"),
  STORED_SOURCE(
      "StoredSource",
      "cannot differentiate %s: what its library stores %s",
      "build the library afresh and give this build the same dependencies, or write a rule for the"
          + " method"),
  LIBRARY_SOURCE(
      "LibrarySource",
      "cannot differentiate %s: the file in its sources jar %s",
      "put what the library was compiled against on the class path, or write a rule for the method"),
  SOURCES_MISMATCH(
      "SourcesMismatch",
      "cannot differentiate %s: the sources on the processor path do not match its class files: %s",
      "use the sources jar of exactly the version on the class path, or write a rule for the method"),
  NAME_CLASH("NameClash", "cannot generate %s, because %s", "rename one of the two"),
  TOO_LARGE(
      "TooLarge",
      "the generated class would exceed a limit of the class file format: %s",
      "pass numbers in arrays, replace repeated statements by loops, or spread @Differentiable"
          + " methods over several classes"),
  UNRESOLVED(
      "Unresolved", "cannot differentiate code that does not compile: %s", "correct that error"),
  LOMBOK(
      "Lombok",
      "Lombok rewrites %s, and Fluxion reads source as it is written",
      "write out by hand what the annotation stands for"),
  CANNOT_WRITE(
      "CannotWrite", "cannot write %s: %s", "check the folder for generated sources and its disk"),
  BAD_OPTION("BadOption", "-A%s: %s", "correct the option or leave it out"),
  NEEDS_JAVAC(
      "NeedsJavac",
      "Fluxion reads method bodies through javac, but the compiler is %s",
      "build this module with javac"),
  INTERNAL(
      "Internal",
      "Fluxion failed on this method: %s",
      "please report it with the method's source; -Afluxion.optimize=false may get round it");

  private final String tag;
  private final String format;
  private final String remedy;

  Message(String tag, String format, String remedy) {
    this.tag = tag;
    this.format = format;
    this.remedy = remedy;
  }

  /** An error at a place in the user's source. */
  public Problem at(Origin origin, Object... arguments) {
    return new Problem(this, List.of(arguments), origin, List.of(), List.of());
  }

  /** The text of an error that has no place in the source. */
  public String text(Object... arguments) {
    return text(List.of(arguments), List.of());
  }

  String text(List<Object> arguments, List<String> callChain) {
    StringBuilder text = new StringBuilder("[Fluxion:" + tag + "] ");
    text.append(String.format(Locale.ROOT, format, arguments.toArray()));
    callChain.forEach(step -> text.append('\n').append(step));
    return text.append("\nRemedy: ").append(remedy).append('.').toString();
  }
}
