package dev.fluxion.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.fluxion.processor.analysis.CallGraph;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Printer;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Signature;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.schedule.Method;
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
   */
  String add(
      Program program,
      Signature signature,
      String suffix,
      String description,
      TypeName result,
      Function<List<CodeBlock>, Optional<CodeBlock>> returned) {
    Linked linked = new Linked(program, signature.thrown());
    String name = target.methodNames.claim(signature.name() + suffix);
    List<Procedure> unwritten = linked.nameCallees();
    new MethodWriter(linked, target, Method.of(program.entry(), true), name)
        .writeEntry(description, result, returned);
    for (Procedure callee : unwritten) {
      new MethodWriter(
              linked, target, Method.of(callee, false), Maps.get(linked.names, callee.id()))
          .writeCallee();
    }
    return name;
  }

  /** A program whose functions have names in the class. */
  final class Linked {
    private final Program program;
    private final List<Type> thrown;
    private final CallGraph calls;
    private final Set<Procedure.Id> tapeUsers;
    private final Map<Procedure.Id, String> names = new HashMap<>();

    private Linked(Program program, List<Type> thrown) {
      this.program = program;
      this.thrown = thrown;
      calls = new CallGraph(program);
      tapeUsers = calls.reaching(Linked::touchesTape);
      program.procedures().stream()
          .filter(p ->
              p.body().yields().size() > 1 && !p.id().equals(program.entry().id()))
          .forEach(p -> tapeUsers.add(p.id()));
    }

    private static boolean touchesTape(Node node) {
      return node.isTape()
          || node.op() instanceof Control.Fork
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
          new ArrayList<>(List.of(procedure.id().description(), thrown, procedure.original()));
      content.add(Printer.print(procedure, op -> {
        if (op instanceof Foreign) {
          content.add(op);
        } else if (op instanceof Control.Invocation call) {
          Procedure callee = program.procedure(call.callee());
          content.add(callee.passive() ? callee.original() : names.getOrDefault(callee.id(), ""));
        }
        return op.toString();
      }));
      return content;
    }

    Procedure procedure(Procedure.Id id) {
      return program.procedure(id);
    }

    /** Nothing in a graph catches, so whatever any function throws, the entry declares. */
    List<Type> thrown() {
      return thrown;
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
