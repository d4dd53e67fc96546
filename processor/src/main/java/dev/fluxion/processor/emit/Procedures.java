package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.analysis.MadeRepeatedly;
import dev.fluxion.processor.graph.Closure;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Launch;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Printer;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Steering;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.schedule.Method;
import dev.fluxion.processor.simplify.CountLoops;
import dev.fluxion.processor.simplify.Fold;
import dev.fluxion.processor.simplify.Simplify;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds programs to a generated class. Functions that are alike become one method. */
final class Procedures {
  private final GeneratedClass target;
  private final Map<List<Object>, String> namesByContent = new HashMap<>();

  Procedures(GeneratedClass target) {
    this.target = target;
  }

  /**
   * Adds a program, and gives the name of its entry.
   *
   * @param returned the expression for the values that the entry yields, unless it is {@code void}
   * @param handedTape whether the entry takes an open tape first
   */
  String add(
      Program program,
      Signature signature,
      String suffix,
      String description,
      TypeName result,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned,
      boolean handedTape) {
    return add(
        new Linked(program, signature.thrown()),
        signature.name() + suffix,
        description,
        result,
        returned,
        handedTape);
  }

  private String add(
      Linked linked,
      String wanted,
      String description,
      TypeName result,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned,
      boolean handedTape) {
    String name = target.methodNames.claim(wanted);
    List<Procedure> unwritten = linked.nameCallees();
    new MethodWriter(linked, target, Method.of(linked.program.entry(), true, linked.made), name)
        .writeEntry(description, result, returned, handedTape);
    for (Procedure callee : unwritten) {
      new MethodWriter(
              linked,
              target,
              Method.of(callee, false, linked.made),
              Maps.get(linked.names, callee.id()))
          .writeCallee();
    }
    return name;
  }

  /** Adds a lambda's program, and gives the name of its entry. */
  String add(Closure closure, String name) {
    return add(
        new Linked(Simplify.run(CountLoops.run(Fold.run(closure.body().get()))), closure.thrown()),
        name,
        "The lambda at line " + closure.origin().line().number() + ", as passive code runs it",
        TypeNames.of(closure.result()),
        values -> values.stream().findFirst(),
        false);
  }

  /** The source that an operation is written with. */
  static List<Template> templatesOf(Op op) {
    if (op instanceof Foreign foreign) {
      return List.of(foreign.code());
    } else if (op instanceof ObjectOp.New made) {
      return List.of(made.code());
    } else if (op instanceof ObjectOp.Cast cast) {
      return List.of(cast.code());
    } else if (op instanceof ObjectOp.Test test) {
      return List.of(test.code());
    }
    return op instanceof ObjectOp.Access access ? List.of(access.field().getter()) : List.of();
  }

  /** A program whose functions have names in the class. */
  final class Linked {
    private final Program program;
    private final List<Type> thrown;
    private final boolean hidesExceptions;
    private final CallGraph calls;
    private final Set<Procedure.Id> tapeUsers;
    private final Set<Procedure.Id> recorders;
    private final Set<Value> made;
    private final Map<Procedure.Id, String> names = new HashMap<>();

    private Linked(Program program, List<Type> thrown) {
      this.program = program;
      this.thrown = thrown;
      calls = new CallGraph(program);
      recorders = calls.reaching(node -> node.op() instanceof Op.Save || node.is(Routine.RESERVE));
      made = MadeRepeatedly.savedIn(program, calls);
      hidesExceptions = program.anyEmittedNode(Linked::mayThrowUndeclared);
      tapeUsers = calls.withCallers(program.emitted().stream()
          .filter(p -> p.body().anyNode(Linked::touchesTape))
          .map(Procedure::id)
          .toList());
      program.procedures().stream()
          .filter(p ->
              p.body().yields().size() > 1 && !p.id().equals(program.entry().id()))
          .forEach(p -> tapeUsers.add(p.id()));
    }

    private static boolean mayThrowUndeclared(Node node) {
      return node.op() instanceof Control.Try
          || (node.is(Control.THROW) && node.operand(0).type().equals(ObjectType.THROWABLE));
    }

    private static boolean touchesTape(Node node) {
      return node.isTape()
          || node.op() instanceof ObjectOp.Resolve
          || node.op() instanceof Control.Fork
          || node.op() instanceof Launch
          || (node.op() instanceof TensorOp tensor && tensor.needsTape())
          || node.op() instanceof Steering.Open
          || (node.op() instanceof Steering.Cue cue && cue.takesTape())
          || (node.op() instanceof Routine routine && routine.needsTape())
          || (node.op() instanceof Control.Call && node.results().size() > 1);
    }

    /** Names every callee, and gives those that the class does not have yet, callers first. */
    private List<Procedure> nameCallees() {
      Set<Procedure.Id> unwritten = new HashSet<>();
      for (Procedure procedure : calls.bottomUp()) {
        Procedure.Id id = procedure.id();
        if (!procedure.passive() && !id.equals(program.entry().id())) {
          Supplier<String> claim = () -> {
            unwritten.add(id);
            return target.methodNames.claim(id.name());
          };
          boolean mutual = calls.componentOf(id).size() > 1;
          names.put(
              id,
              mutual
                  ? claim.get()
                  : namesByContent.computeIfAbsent(content(procedure), key -> claim.get()));
        }
      }
      return Lists.filter(program.procedures(), procedure -> unwritten.contains(procedure.id()));
    }

    /** Its text, with the operations that the text does not spell out in full. */
    private List<Object> content(Procedure procedure) {
      List<Object> content =
          new ArrayList<>(List.of(procedure.id().description(), thrown(), procedure.original()));
      content.add(Printer.print(procedure, op -> {
        content.addAll(templatesOf(op));
        if (op instanceof Control.Invocation call) {
          Procedure callee = program.procedure(call.callee());
          content.add(callee.passive() ? callee.original() : names.getOrDefault(callee.id(), ""));
        }
        return op.toString();
      }));
      procedure.body().forEachUse(value -> content.add(made.contains(value)));
      return content;
    }

    Procedure procedure(Procedure.Id id) {
      return program.procedure(id);
    }

    /** What the entry declares, which covers what every function throws unless the program hides exceptions. */
    List<Type> declared() {
      return thrown;
    }

    /** What the other functions declare. */
    List<Type> thrown() {
      return hidesExceptions ? List.of(ObjectType.THROWABLE) : thrown;
    }

    /** Whether javac cannot see that only what the entry declares will leave it. */
    boolean hidesExceptions() {
      return hidesExceptions;
    }

    /** Whether a function, or one that it calls, puts anything on the tape for a backward sweep. */
    boolean records(Procedure.Id id) {
      return recorders.contains(id);
    }

    boolean usesTape(Procedure.Id id) {
      return tapeUsers.contains(id);
    }

    Code call(Procedure.Id id, String tape, List<CodeBlock> arguments) {
      List<CodeBlock> first = usesTape(id) ? List.of(CodeBlock.of("$L", tape)) : List.of();
      return Code.primary(
          "$L($L)", Maps.get(names, id), Code.commas(Lists.concat(first, arguments)));
    }
  }
}
