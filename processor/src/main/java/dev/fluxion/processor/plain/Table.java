package dev.fluxion.processor.plain;

import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.TensorClass;
import dev.fluxion.processor.graph.TensorOp;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.rule.Elementwise;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The shadows that go by identity, in a map that the analyses see as any of the user's. */
final class Table {
  private static final Conduct READS =
      Conduct.of(Conduct.Trait.TAKES_KEY, Conduct.Trait.GIVES_ELEMENT);
  private static final Conduct WRITES =
      Conduct.of(Conduct.Trait.TAKES_KEY, Conduct.Trait.MUTATES).holding(Set.of(2));
  private static final Op GET = method("get", READS, 1);
  private static final Op PUT = method("put", WRITES, 2);

  private final Definitions definitions;
  private final Procedure entry;
  private final Map<Type, Procedure.Id> finders = new HashMap<>();

  /** What generic code may have in hand when it stores a row, with those that hold objects last. */
  private final List<Type> rowTypes;

  Table(Definitions definitions, Program program) {
    this.definitions = definitions;
    entry = program.entry();
    Set<Type> rows = new LinkedHashSet<>();
    program.forEachNode(node -> Stream.concat(node.operands().stream(), node.results().stream())
        .flatMap(value -> Stream.iterate(value.type(), type -> type.rank() > 1, Type::element))
        .forEach(matrix -> rows.add(matrix.element())));
    rowTypes = rows.stream()
        .sorted(Comparator.comparing((Type type) -> type.leaf().isReference())
            .thenComparing(type -> -type.rank()))
        .toList();
  }

  private static Op method(String name, Conduct conduct, int arguments) {
    return new Foreign(
        Template.call(Template.TIGHT, name, 1, 1 + arguments),
        conduct.with(Conduct.Trait.INDEXES_SHADOWS),
        "IdentityHashMap." + name);
  }

  static boolean serves(Node node) {
    return node.op() instanceof ObjectOp.Resolve
        || node.is(Routine.FIND)
        || node.is(Routine.REGISTER);
  }

  /** Gives what takes the place of the node's results. */
  List<Value> lower(Builder builder, Value table, Node node) {
    Value primal = node.operand(0);
    Value known = node.operand(1);
    if (node.is(Routine.REGISTER)) {
      register(
          builder,
          table,
          primal,
          primal.type().rank() > 1 ? cast(builder, known, primal.type().derivative()) : known);
      return List.of();
    }
    Type type = node.result().type();
    Supplier<Value> byIdentity = () -> node.op() instanceof ObjectOp.Resolve resolve
        ? find(
            builder,
            table,
            builder.widen(primal, ObjectType.OBJECT),
            type,
            (body, operands) -> resolve.of().equals(TensorClass.SHADOWS)
                ? body.apply(TensorOp.BLANK, cast(body, operands.get(1), type))
                : body.value(resolve.of().creation(), type))
        : primal.type().isArray()
            ? findArray(builder, table, primal)
            : findIfRow(builder, table, primal, rowTypes);
    return List.of(
        known.isNull()
            ? byIdentity.get()
            : builder.choose(builder.isNull(known), byIdentity, () -> cast(builder, known, type)));
  }

  private void register(Builder builder, Value table, Value primal, Value shadow) {
    builder.effect(PUT, table, primal, shadow);
    if (primal.type().rank() > 1) {
      Elementwise each = new Elementwise(builder);
      each.ifPresent(
          primal,
          () -> each.forEachIndex(
              primal,
              i -> register(builder, table, builder.load(primal, i), builder.load(shadow, i))));
    }
  }

  private Value findIfRow(Builder builder, Value table, Value reference, List<Type> types) {
    if (types.isEmpty()) {
      return Value.zero(ObjectType.OBJECT);
    }
    Type type = types.get(0);
    Filter arrays = new Filter.Subtypes(type.toString(), false);
    Template test =
        Template.of(Template.Form.STATEMENT, type, ".class.isInstance(", Template.LOOSE, ")");
    return builder.choose(
        builder.value(new ObjectOp.Test(test, arrays), Scalar.BOOLEAN, reference),
        () -> builder.widen(
            findArray(
                builder,
                table,
                builder.value(
                    ObjectOp.Cast.down(type, arrays),
                    type,
                    builder.widen(reference, ObjectType.OBJECT))),
            ObjectType.OBJECT),
        () -> findIfRow(builder, table, reference, Lists.from(types, 1)));
  }

  private Value findArray(Builder builder, Value table, Value array) {
    Type type = array.type().derivative();
    return find(builder, table, array, type, (body, operands) -> {
      Value primal = operands.get(1);
      return type.rank() > 1
          ? new Elementwise(body)
              .mapElements(primal, type, row -> findArray(body, operands.get(0), row))
          : body.value(Memory.NEW, type, body.length(primal));
    });
  }

  /** Calls the function that gives a primal's shadow, and makes one from its operands the first time. */
  private Value find(
      Builder builder,
      Value table,
      Value primal,
      Type type,
      BiFunction<Builder, List<Value>, Value> maker) {
    Type key = primal.type().isArray() ? primal.type() : type;
    if (!finders.containsKey(key)) {
      Procedure.Id id = new Procedure.Id("shadowOf", entry.id().method(), Procedure.Kind.GLUE)
          .derived("", "The shadow that goes by identity in a derivative of");
      finders.put(key, id);
      List<Value> parameters = List.of(table.fresh(), Value.named(primal.type(), "primal"));
      Builder body = new Builder(entry.origin(), Role.DERIVED);
      definitions.add(new Procedure(
          id,
          parameters,
          body.region(() -> List.of(findOrMake(body, parameters, type, maker))),
          entry.origin(),
          Template.NONE,
          false));
    }
    return builder.value(new Control.Call(Maps.get(finders, key)), type, table, primal);
  }

  private static Value findOrMake(
      Builder builder,
      List<Value> operands,
      Type type,
      BiFunction<Builder, List<Value>, Value> maker) {
    return builder.choose(builder.isNull(operands.get(1)), () -> Value.zero(type), () -> {
      Value known = builder.value(GET, ObjectType.OBJECT, operands).suggestName("known");
      return builder.choose(
          builder.isNull(known),
          () -> {
            Value made = maker.apply(builder, operands).suggestName("shadow");
            builder.effect(PUT, operands.get(0), operands.get(1), made);
            return made;
          },
          () -> cast(builder, known, type));
    });
  }

  private static Value cast(Builder builder, Value shadow, Type type) {
    Filter admitted = type instanceof ObjectType generated
        ? new Filter.Subtypes(generated.binaryName(), !type.equals(TensorOp.TENSOR))
        : Filter.ANY;
    return shadow.type().equals(type)
        ? shadow
        : builder.value(ObjectOp.Cast.down(type, admitted), type, shadow);
  }
}
