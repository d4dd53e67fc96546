package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Loop;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Primitive;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Passes the fields of records, boxes and lambdas through branches and loops in place of the
 * objects, for each {@link Web} that allows it. Each is made again after its merge, which is dead
 * code unless it escapes.
 */
public final class SplitValues extends Rewriter {
  private static final ObjectType NULL_POINTER = ObjectType.of("java.lang", "NullPointerException");
  private static final Foreign NEW_NULL_POINTER = new Foreign(
      Template.of(Template.Form.STATEMENT, "new ", NULL_POINTER, "()"),
      Conduct.PURE,
      "new NullPointerException");

  /** For each merge to split, a node that makes an object of its class. */
  private final Map<Value, Node> samples = new HashMap<>();

  private final Set<Value> nullable = new HashSet<>();

  /** The parts of each value of the new graph that is known to be made of some. */
  private final Map<Value, Parts> known = new HashMap<>();

  /** An object taken apart. Its fields are zeros if it is null. */
  private record Parts(ObjectOp.New creation, List<Value> fields, Value isNull) {}

  private SplitValues(Procedure procedure, List<Web> webs) {
    super(procedure);
    for (Web web : webs) {
      web.members.forEach(member -> samples.put(member, web.sample));
      nullable.addAll(web.nullable());
    }
  }

  public static Program run(Program program) {
    IdentityUses identityUses = new IdentityUses(program);
    return program.map(procedure -> {
      List<Web> webs =
          Lists.filter(new Merges(procedure).webs(), web -> web.isWorthSplitting(identityUses));
      return webs.isEmpty() ? procedure : new SplitValues(procedure, webs).rewrite(procedure);
    });
  }

  @Override
  protected void rewrite(Node node) {
    if (node.op() instanceof Control.Choice) {
      List<Value> results = splitAll(node.results());
      builder.append(node.withResults(results)
          .withRegions(Lists.map(
              node.regions(),
              arm -> builder.region(() -> unpackAll(splice(arm), node.results())))));
      rebuildAll(node.results(), results);
    } else if (node.isLoop()) {
      loop(new Loop(node));
    } else if (ObjectNodes.makesImmutable(node)) {
      List<Value> fields =
          builder.append(node).operands().subList(0, fieldsOf(node).size());
      known.put(node.result(), new Parts((ObjectOp.New) node.op(), fields, Value.FALSE));
    } else {
      Optional<Value> subject =
          ObjectNodes.comparedWithNull(node).or(() -> node.operands().stream().findFirst());
      if (!subject.map(known::get).filter(parts -> use(node, parts)).isPresent()) {
        super.rewrite(node);
      }
    }
  }

  /** Does what a node does with the parts of its operand, if they are enough. */
  private boolean use(Node node, Parts parts) {
    ClassInfo type = parts.creation().of();
    if (node.op() instanceof ObjectOp.Get get && parts.creation().fields().contains(get.field())) {
      requireNonNull(parts);
      Value field = parts.fields().get(parts.creation().fields().indexOf(get.field()));
      replace(node.result(), builder.widen(field, node.result().type()));
    } else if (node.is(ObjectOp.REQUIRE_NON_NULL)) {
      requireNonNull(parts);
    } else if (node.op() instanceof ObjectOp.Test test) {
      replace(
          node.result(), test.admits().admits(type) ? builder.not(parts.isNull()) : Value.FALSE);
    } else if (node.op() instanceof ObjectOp.Cast cast && cast.admits().admits(type)) {
      builder.append(node.withRole(Role.DERIVED));
      known.put(node.result(), parts);
    } else if (ObjectNodes.comparedWithNull(node).isPresent()) {
      replace(
          node.result(), node.is(Primitive.EQUAL) ? parts.isNull() : builder.not(parts.isNull()));
    } else {
      return false;
    }
    return true;
  }

  private void requireNonNull(Parts parts) {
    if (!parts.isNull().equals(Value.FALSE)) {
      builder.throwIf(parts.isNull(), NEW_NULL_POINTER, NULL_POINTER);
    }
  }

  private void loop(Loop loop) {
    List<Value> initial = unpackAll(loop.initial(), loop.carried());
    List<Value> carried = splitAll(loop.carried());
    List<Value> results = splitAll(loop.node().results());
    List<Region> regions = new ArrayList<>();
    for (Region region : loop.node().regions()) {
      boolean isBody = regions.size() == loop.node().regions().size() - 1;
      regions.add(builder.region(() -> {
        rebuildAll(loop.carried(), carried);
        return isBody ? unpackAll(splice(region), loop.carried()) : splice(region);
      }));
    }
    builder.append(loop.with(initial, carried, loop.body(), results).withRegions(regions));
    rebuildAll(loop.node().results(), results);
  }

  /** Some merges, with new values for the fields and the null flag of each that is split. */
  private List<Value> splitAll(List<Value> values) {
    List<Value> split = new ArrayList<>();
    for (Value merge : values) {
      Node sample = samples.get(merge);
      if (sample == null) {
        split.add(merge);
        continue;
      }
      fieldsOf(sample)
          .forEach(f -> split.add(Value.named(f.type(), Names.member(merge.name(), f))));
      if (nullable.contains(merge)) {
        split.add(Value.named(
            Scalar.BOOLEAN, merge.name().isEmpty() ? "isNull" : merge.name() + "IsNull"));
      }
    }
    return split;
  }

  /** What flows into some merges, laid out as {@link #splitAll} lays them out. */
  private List<Value> unpackAll(List<Value> values, List<Value> targets) {
    List<Value> unpacked = new ArrayList<>();
    Lists.forEachPair(values, targets, (value, merge) -> {
      Node sample = samples.get(merge);
      if (sample == null) {
        unpacked.add(value);
        return;
      }
      Parts parts = known.containsKey(value) ? Maps.get(known, value) : unpack(value, sample);
      Lists.forEachPair(
          parts.fields(),
          fieldsOf(sample),
          (part, field) -> unpacked.add(builder.widen(part, field.type())));
      if (nullable.contains(merge)) {
        unpacked.add(parts.isNull());
      }
    });
    return unpacked;
  }

  private Parts unpack(Value object, Node sample) {
    ObjectOp.New creation = (ObjectOp.New) sample.op();
    List<Value> zeros = Lists.map(creation.fields(), field -> Value.zero(field.type()));
    if (object.isNull()) {
      return new Parts(creation, zeros, Value.TRUE);
    }
    Value isNull = builder.isNull(object);
    List<Value> fields = Lists.map(zeros, zero -> Value.of(zero.type()));
    Region reads = builder.region(() -> Lists.map(
        creation.fields(),
        field ->
            builder.get(field, List.of(retyped(object, Objects.requireNonNull(field.holder()))))));
    builder.branch(isNull, new Region(List.of(), zeros), reads, fields);
    return new Parts(creation, fields, isNull);
  }

  private void rebuildAll(List<Value> originals, List<Value> split) {
    Iterator<Value> next = split.iterator();
    for (Value merge : originals) {
      Node sample = samples.get(merge);
      if (sample == null) {
        next.next();
        continue;
      }
      List<Value> fields = Lists.map(fieldsOf(sample), unused -> next.next());
      Value isNull = nullable.contains(merge) ? next.next() : Value.FALSE;
      Supplier<Value> made =
          () -> retyped(builder.value(sample.op(), sample.result().type(), fields), merge.type());
      Value object = isNull.isConstant()
          ? made.get()
          : builder.choose(isNull, () -> Value.zero(merge.type()), made);
      known.put(object, new Parts((ObjectOp.New) sample.op(), fields, isNull));
      supersede(merge, object);
    }
  }

  private Value retyped(Value object, Type type) {
    return object.type().equals(type) || type.equals(ObjectType.OBJECT)
        ? builder.widen(object, type)
        : builder.value(ObjectOp.Cast.down(type, Filter.ANY), type, object);
  }

  private static List<Field> fieldsOf(Node creation) {
    return ((ObjectOp.New) creation.op()).fields();
  }
}
