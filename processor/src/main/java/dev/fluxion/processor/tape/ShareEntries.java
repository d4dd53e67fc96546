package dev.fluxion.processor.tape;

import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Saves a value once where folding has shown two entries of a record to be the same. */
public final class ShareEntries extends Rewriter {
  /** What each record saves. */
  private final Map<TapeRecord, List<Value>> entries;

  private ShareEntries(Procedure procedure, Map<TapeRecord, List<Value>> entries) {
    super(procedure);
    this.entries = entries;
  }

  /** Leaves the later entries unused, for {@code DeadCode} to remove. */
  public static Program run(Program program) {
    Map<TapeRecord, List<Value>> entries = new HashMap<>();
    program.forEachEmittedNode(node -> {
      if (node.op() instanceof Op.Save save
          && Set.copyOf(node.operands()).size() < node.operands().size()) {
        entries.put(save.record(), node.operands());
      }
    });
    return entries.isEmpty() ? program : program.map(p -> new ShareEntries(p, entries).rewrite(p));
  }

  @Override
  protected void rewrite(Node node) {
    super.rewrite(node);
    if (node.op() instanceof Op.Restore restore && entries.containsKey(restore.record())) {
      Map<Value, Value> first = new HashMap<>();
      Lists.forEachPair(
          Maps.get(entries, restore.record()),
          node.results(),
          (saved, restored) -> replace(restored, first.computeIfAbsent(saved, unused -> restored)));
    }
  }
}
