package dev.fluxion.processor.transpose;

import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rerun;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** Transposes branches, loops and calls. */
final class ControlRules {
  private final Sweeps sweeps;

  ControlRules(Sweeps sweeps) {
    this.sweeps = sweeps;
  }

  List<Node> transpose(Node node) {
    if (node.is(Control.IF)) {
      return List.of(branch(node));
    } else if (node.op() instanceof Control.Choice) {
      // The backward sweep needs no lock, and does not follow an exception.
      return List.of(choice(node, transposeArm -> transposeArm.accept(node.region(0))));
    } else if (new Loop(node).is(Rerun.Stage.REWIND)) {
      new RewoundLoop(sweeps, new Loop(node)).transpose();
      return List.of();
    } else if (node.isLoop()) {
      Loop loop = new Loop(node);
      return sweeps.pass.sums().contains(loop)
          ? new FusedSum(sweeps, loop).transpose()
          : List.of(new ReversedLoop(sweeps, loop).transpose());
    }
    return call(node);
  }

  private Node branch(Node node) {
    return choice(
        node,
        transposeArm -> sweeps.adjoints.branch(
            sweeps.builder,
            sweeps.recall(node.operand(0)),
            () -> transposeArm.accept(node.region(0)),
            () -> transposeArm.accept(node.region(1))));
  }

  /** Takes the action that lays out the backward sweep, given the way to transpose one region. */
  private Node choice(Node node, Consumer<Consumer<Region>> backward) {
    IntPredicate tangent = i -> sweeps.linear.isTangent(node.results().get(i));
    List<Value> adjoints = Lists.map(Lists.at(node.results(), tangent), sweeps::take);
    List<Region> arms = new ArrayList<>();
    Consumer<Region> transposeArm = arm -> {
      Runnable seed =
          () -> Lists.forEachPair(Lists.at(arm.yields(), tangent), adjoints, sweeps::contribute);
      List<Node> forward = sweeps.region(arm, List.of(), new TapeRecord(), seed);
      arms.add(new Region(forward, Lists.at(arm.yields(), tangent.negate())));
    };
    backward.accept(transposeArm);
    Lists.from(node.regions(), arms.size())
        .forEach(
            handler -> arms.add(handler.withYields(Lists.at(handler.yields(), tangent.negate()))));
    return node.withRegions(arms).withResults(Lists.at(node.results(), tangent.negate()));
  }

  /** The backward call is made even for zero adjoints, as it must take back what was saved. */
  private List<Node> call(Node node) {
    Procedure callee = sweeps.linear.program().callee(node);
    IntPredicate tangentIn = i -> sweeps.linear.isTangent(callee.parameters().get(i));
    IntPredicate tangentOut = i -> sweeps.linear.isTangent(node.results().get(i));
    List<Value> arguments = Lists.at(node.operands(), tangentIn.negate());
    List<Value> tangents = Lists.at(node.operands(), tangentIn);
    List<Value> adjoints = Lists.map(tangents, tangent -> Value.of(tangent.type()));
    Transpose.Pair ids = sweeps.pass.sweepsOf(node);
    sweeps.builder.node(
        new Control.Call(ids.backward()),
        Lists.concat(
            Lists.map(arguments, sweeps::recall),
            Lists.map(Lists.at(node.results(), tangentOut), sweeps::take)),
        adjoints);
    Lists.forEachPair(tangents, adjoints, sweeps::contribute);
    return sweeps.builder.collect(() -> {
      List<Value> operands = new ArrayList<>(arguments);
      node.results().forEach(result -> sweeps.forecast(result).ifPresent(operands::add));
      sweeps.builder.append(node.withOp(new Control.Call(ids.forward()))
          .withOperands(operands)
          .withResults(Lists.at(node.results(), tangentOut.negate())));
    });
  }
}
