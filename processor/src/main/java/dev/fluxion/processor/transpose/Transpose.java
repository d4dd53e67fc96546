package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Turns a linearised program into its vector-Jacobian product. Assumes that a linear node is under a {@code try} only
 * if that rethrows, as {@link Unwind} leaves it.
 *
 * <p>Each callee becomes a forward and a backward function. The entry runs both sweeps: it loses
 * its scalar tangents, gains a seed as its last parameter unless it is {@code void}, and yields its
 * value and then the adjoints of its inputs. Every value that the backward sweep reads goes
 * over the tape, until the planner finds better ways.
 */
public final class Transpose {
  private final Linearised linear;
  private final Sums sums;
  private final Map<Procedure.Id, Pair> pairs = new HashMap<>();
  private final Deque<Node> pending = new ArrayDeque<>();

  /** The two functions that one becomes. */
  record Pair(Procedure.Id forward, Procedure.Id backward) {}

  private Transpose(Linearised linear, Sums sums) {
    this.linear = linear;
    this.sums = sums;
  }

  /**
   * Transposes a program.
   *
   * @param sums the loops to differentiate one iteration at a time
   */
  public static Program run(Linearised linear, Sums sums) {
    Transpose pass = new Transpose(linear, sums);
    Program program = linear.program();
    List<Procedure> procedures = new ArrayList<>(
        Lists.filter(program.procedures(), procedure -> !Linearised.hasSweeps(procedure)));
    procedures.add(new EntrySweeps(new Sweeps(pass, linear, program.entry().origin())).transpose());
    while (!pass.pending.isEmpty()) {
      procedures.addAll(pass.callee(pass.pending.remove()));
    }
    return program.with(procedures);
  }

  Sums sums() {
    return sums;
  }

  Pair sweepsOf(Node call) {
    return pairs.computeIfAbsent(linear.program().callee(call).id(), id -> {
      pending.add(call);
      return new Pair(
          id.derived("Forward", "The forward sweep of"),
          id.derived("Backward", "The backward sweep of"));
    });
  }

  /** The backward function takes the forward one's arguments again, then the results' adjoints. */
  private List<Procedure> callee(Node call) {
    Procedure callee = linear.program().callee(call);
    Pair ids = sweepsOf(call);
    IntPredicate tangentOut = i -> linear.isTangent(call.results().get(i));
    List<Value> tangents = Lists.filter(callee.parameters(), linear::isTangent);
    List<Value> parameters = Lists.filter(callee.parameters(), value -> !linear.isTangent(value));
    List<Value> copies = Lists.map(parameters, Value::fresh);
    Map<Value, Value> counterparts = new HashMap<>();
    Lists.forEachPair(parameters, copies, counterparts::put);
    List<Value> results = Lists.at(callee.body().yields(), tangentOut);
    List<Value> seeds = Lists.map(results, result -> result.fresh("dResult"));

    Sweeps sweeps = new Sweeps(this, linear, callee.origin());
    List<Value> foreseen = Lists.at(
        callee.body().yields(), i -> sums.forecast(call.results().get(i)).isPresent());
    List<Value> given = Lists.map(foreseen, result -> result.fresh("dResult"));
    Lists.forEachPair(foreseen, given, sweeps.given::put);
    List<Node> forward = new ArrayList<>();
    Region backward = sweeps.builder.region(() -> {
      TapeRecord record = new TapeRecord(counterparts, false);
      Runnable seed = () -> Lists.forEachPair(results, seeds, sweeps::contribute);
      forward.addAll(sweeps.region(callee.body(), parameters, record, seed));
      return Lists.map(tangents, sweeps::take);
    });
    Region primal = new Region(forward, Lists.at(callee.body().yields(), tangentOut.negate()));
    return List.of(
        callee.with(ids.forward(), Lists.concat(parameters, given), primal),
        callee.with(ids.backward(), Lists.concat(copies, seeds), backward));
  }
}
