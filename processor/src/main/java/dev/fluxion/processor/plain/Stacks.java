package dev.fluxion.processor.plain;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.ShadowClass;
import dev.fluxion.processor.graph.TapeRecord;
import dev.fluxion.processor.graph.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tape as objects: a linked stack for each {@link TapeRecord}, and one object that holds their tops. */
final class Stacks {
  private final Definitions definitions;
  private final Procedure.Id owner;
  private final Map<TapeRecord, Stack> stacks = new HashMap<>();
  private @Nullable ShadowClass tops;

  private record Stack(Field top, ShadowClass entry, Field below, List<Field> values) {}

  Stacks(Definitions definitions, Procedure.Id owner) {
    this.definitions = definitions;
    this.owner = owner;
  }

  private ShadowClass tops() {
    if (tops == null) {
      tops = newClass(
          "Tape", "The tape of the gradient of {@code %s}, where that is differentiated again");
    }
    return tops;
  }

  private ShadowClass newClass(String suffix, String description) {
    return definitions.newClass(
        Names.capitalised(owner.name()) + suffix, description.formatted(owner.method()));
  }

  Value create(Builder builder) {
    return builder.value(tops().creation(), tops().type()).suggestName("innerTape");
  }

  Value parameter() {
    return Value.named(tops().type(), "innerTape");
  }

  void push(Builder builder, Value holder, TapeRecord record, List<Value> values) {
    if (values.isEmpty()) {
      return;
    }
    Stack stack = stackOf(record, values);
    Value entry =
        builder.value(stack.entry().creation(), stack.entry().type()).suggestName("saved");
    Lists.forEachPair(
        stack.values(),
        values,
        (field, value) -> builder.effect(new ObjectOp.Put(field), entry, value));
    builder.effect(
        new ObjectOp.Put(stack.below()), entry, builder.get(stack.top(), List.of(holder)));
    builder.effect(new ObjectOp.Put(stack.top()), holder, entry);
  }

  /** Gives values of the same types as some others. */
  List<Value> pop(Builder builder, Value holder, TapeRecord record, List<Value> like) {
    if (like.isEmpty()) {
      return like;
    }
    Stack stack = stackOf(record, like);
    List<Value> entry = List.of(builder.get(stack.top(), List.of(holder)).suggestName("saved"));
    builder.effect(new ObjectOp.Put(stack.top()), holder, builder.get(stack.below(), entry));
    return Lists.map(stack.values(), field -> builder.get(field, entry));
  }

  private Stack stackOf(TapeRecord record, List<Value> values) {
    return stacks.computeIfAbsent(record, unused -> {
      ShadowClass entry = newClass(
          "Saved", "What one step of the gradient of {@code %s} keeps for its backward sweep");
      return new Stack(
          tops().declare("top", entry.type()),
          entry,
          entry.declare("below", entry.type()),
          Lists.map(
              values,
              value -> entry.declare("saved" + Names.capitalised(value.label()), value.type())));
    });
  }
}
