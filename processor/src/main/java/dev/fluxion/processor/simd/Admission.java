package dev.fluxion.processor.simd;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Routine;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Declines whatever could tell that iterations are interleaved, or that a strip has run again after it
 * threw. An operation that is not listed here is declined too.
 */
final class Admission {
  private static final Set<Routine> ROUTINES = EnumSet.of(
      Routine.SIZE,
      Routine.ZEROS_LIKE,
      Routine.COPY_ROWS,
      Routine.ADD,
      Routine.ADD_SCALED,
      Routine.ASSIGN,
      Routine.ARRAYCOPY_ADJOINT,
      Routine.FILL_ADJOINT,
      Routine.SORT_ORDER,
      Routine.PERMUTE,
      Routine.UNPERMUTE,
      Routine.BLANK,
      Routine.UNCLAIMED);

  private static final Set<Conduct.Trait> FAR_REACHING =
      EnumSet.of(Conduct.Trait.GLOBAL, Conduct.Trait.CLOBBERS, Conduct.Trait.UNKNOWN_OVERRIDE);

  private final Program program;
  private final Places places;

  Admission(Program program, Places places) {
    this.program = program;
    this.places = places;
  }

  void check(Region body) {
    body.forEachNode(node -> {
      checkEffects(node);
      if (node.op() instanceof Control.Call) {
        checkCall(node, program.callee(node));
      } else if (new Loop(node).team() != null) {
        throw new Declined("runs another parallel loop", node);
      } else if (node.op() instanceof Control.Try) {
        throw new Declined("has a try statement", node);
      } else if (!isKnown(node)) {
        throw new Declined("needs " + node.op() + ", which has no form for lanes,", node);
      } else if (places.writesInPlace(node) && !Layout.canBeUndone(node)) {
        throw new Declined("overwrites what it reads, other than an element of doubles,", node);
      }
    });
  }

  private static boolean isKnown(Node node) {
    Op op = node.op();
    return op instanceof Primitive
        || op instanceof Library
        || op instanceof Memory
        || op instanceof Foreign
        || op instanceof ObjectOp
        || (op instanceof Routine routine && ROUTINES.contains(routine))
        || node.isTape()
        || node.isLoop()
        || node.is(Control.IF)
        || node.is(Control.THROW);
  }

  private void checkCall(Node call, Procedure callee) {
    if (callee.id().kind() == Procedure.Kind.GHOST) {
      throw new Declined("lets a library call back", call);
    }
    Reach.nodesUnder(List.of(callee.body()), program).forEach(this::checkEffects);
    if (places.writesOlder(call)) {
      throw new Declined("lets " + callee.id().method() + " change what it shares", call);
    }
  }

  private void checkEffects(Node node) {
    if (node.is(Control.LOCK)) {
      throw new Declined("takes a lock", node);
    } else if (node.op() instanceof Foreign foreign) {
      if (node.is(Conduct.Trait.LOGS) || (!places.isDoomed(node) && reachesOut(node))) {
        throw new Declined("calls " + foreign.description() + ", which may have effects,", node);
      }
    } else if (node.op() instanceof ObjectOp.Get get
        && get.field().mutability() == Field.Mutability.VOLATILE) {
      throw new Declined("reads a volatile field", node);
    } else if (node.op() instanceof ObjectOp.New && node.hasEffect()) {
      throw new Declined("runs a library's constructor", node);
    }
  }

  private boolean reachesOut(Node foreign) {
    return !foreign.isRepeatable()
        && (FAR_REACHING.stream().anyMatch(foreign::is) || places.writesOlder(foreign));
  }
}
