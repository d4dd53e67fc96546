package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Cuts a method that HotSpot would refuse to compile into parts that it accepts. */
final class Split {
  /** HotSpot's limit is 8,000 bytes. The rest is for the tape's try statement and the frame. */
  private static final int LARGEST_METHOD = 7600;

  private static final int LARGEST_PART = 5500;

  /** Reaching a variable in a frame may take a field, an index and an element. */
  private static final CodeSize FRAMED = new CodeSize(9);

  private final List<List<Statement>> parts = new ArrayList<>();

  private Split() {}

  static Method run(Method whole) {
    List<Variable> parameters = whole.parameters();
    List<Statement> body = whole.body();
    Set<Variable> all = new HashSet<>(parameters);
    body.forEach(statement -> statement.forEachVariable(all::add));
    // Beyond 256 slots, of which a double takes two, an access needs the wide form.
    if (new CodeSize(all.size() < 120 ? 2 : 4).of(body) <= LARGEST_METHOD) {
      return whole;
    }
    Split split = new Split();
    List<Statement> top = split.shrink(body, LARGEST_PART);
    return new Method(
        whole.procedure(),
        parameters,
        top,
        split.parts,
        split.framed(parameters, top),
        whole.places());
  }

  private List<Statement> shrink(List<Statement> block, int limit) {
    if (FRAMED.of(block) <= limit) {
      return block;
    }
    List<Statement> current = Lists.map(
        block, statement -> shrink(statement, staysPut(statement) ? limit : LARGEST_PART));
    for (int size = FRAMED.of(current); size > limit; ) {
      List<Statement> gathered = gather(current);
      int before = size;
      size = FRAMED.of(gathered);
      if (size >= before) {
        break;
      }
      current = gathered;
    }
    return current;
  }

  private Statement shrink(Statement statement, int limit) {
    if (FRAMED.of(statement) <= limit) {
      return statement;
    }
    int inner = limit * 2 / 5;
    if (statement instanceof Statement.Branch branch) {
      return new Statement.Branch(
          branch.condition(), shrink(branch.then(), inner), shrink(branch.otherwise(), inner));
    } else if (statement instanceof Statement.Count loop) {
      return new Statement.Count(
          loop.index(), loop.from(), loop.to(), loop.step(), shrink(loop.body(), inner));
    } else if (statement instanceof Statement.Attempt attempt) {
      return new Statement.Attempt(shrink(attempt.body(), inner), attempt.handler());
    } else if (statement instanceof Statement.Locked locked) {
      return new Statement.Locked(locked.monitor(), shrink(locked.body(), inner));
    } else if (statement instanceof Statement.Repeat loop) {
      return new Statement.Repeat(loop.condition(), shrink(loop.body(), inner));
    }
    return statement;
  }

  /** Moves each run of statements into a part of its own. */
  private List<Statement> gather(List<Statement> block) {
    List<Statement> rest = new ArrayList<>();
    List<Statement> run = new ArrayList<>();
    int size = 0;
    for (int i = 0; i < block.size(); i++) {
      Statement statement = block.get(i);
      // A quote goes with the statement after it.
      int needed = FRAMED.of(
          statement instanceof Statement.Quote && i + 1 < block.size()
              ? block.get(i + 1)
              : statement);
      if (staysPut(statement) || size + needed > LARGEST_PART) {
        flush(run, rest);
        size = 0;
      }
      (staysPut(statement) ? rest : run).add(statement);
      size += staysPut(statement) ? 0 : FRAMED.of(statement);
    }
    flush(run, rest);
    return rest;
  }

  private static boolean staysPut(Statement statement) {
    return statement instanceof Statement.BreakUnless || !statement.completes();
  }

  /** One or two calls of parts would get no shorter as a part of their own. */
  private void flush(List<Statement> run, List<Statement> rest) {
    if (run.stream()
            .filter(statement -> FRAMED.of(statement) > 0)
            .allMatch(Statement.RunPart.class::isInstance)
        && run.size() < 3) {
      rest.addAll(run);
    } else {
      rest.add(new Statement.RunPart(parts.size()));
      parts.add(List.copyOf(run));
    }
    run.clear();
  }

  private Set<Variable> framed(List<Variable> parameters, List<Statement> top) {
    Map<Variable, Integer> firstPiece = new HashMap<>();
    parameters.forEach(parameter -> firstPiece.put(parameter, parts.size()));
    Set<Variable> framed = new LinkedHashSet<>();
    List<List<Statement>> pieces = Lists.concat(parts, List.of(top));
    for (int i = 0; i < pieces.size(); i++) {
      Integer piece = i;
      Consumer<Variable> note = variable -> {
        if (!firstPiece.computeIfAbsent(variable, unused -> piece).equals(piece)) {
          framed.add(variable);
        }
      };
      pieces.get(i).forEach(statement -> statement.forEachVariable(note));
    }
    return framed;
  }
}
