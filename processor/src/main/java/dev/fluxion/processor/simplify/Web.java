package dev.fluxion.processor.simplify;

import dev.fluxion.processor.analysis.Reach;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Some {@link Merges} that flow into one another, and so are split together or not at all. */
final class Web {
  final Set<Value> members;

  /** A node that makes one of the objects that flow in. */
  final Node sample;

  private final Merges merges;
  private final ObjectOp.New creation;
  private final List<Node> uses;

  /** What flows in, by the member that it flows into. */
  private final Map<Value, List<Value>> sources = new LinkedHashMap<>();

  Web(Set<Value> members, Merges merges) {
    this.members = members;
    this.merges = merges;
    for (Value member : members) {
      sources.put(
          member, Lists.filter(merges.inputsOf(member), v -> !members.contains(merges.uncast(v))));
    }
    sample = allSources()
        .flatMap(source -> merges.creationOf(source).stream())
        .findFirst()
        .orElseThrow();
    creation = (ObjectOp.New) sample.op();
    uses = members.stream().flatMap(member -> merges.usersOf(member).stream()).toList();
  }

  boolean isWorthSplitting(IdentityUses identityUses) {
    return uses.stream().anyMatch(use -> use.op() instanceof ObjectOp.Get)
        && uses.stream().allMatch(this::fitsTheClass)
        && canUnpackSources()
        && members.stream()
            .filter(this::escapes)
            .allMatch(member -> canRebuild(member, identityUses));
  }

  /** The members that may be null. */
  Set<Value> nullable() {
    Predicate<Value> mayBeNull = source -> !merges.isNeverNull(source);
    return Reach.from(
        Lists.filter(members, member -> Maps.get(sources, member).stream().anyMatch(mayBeNull)),
        merges::outputsOf);
  }

  private boolean fitsTheClass(Node use) {
    if (use.op() instanceof ObjectOp.Get get) {
      return creation.fields().contains(get.field());
    }
    return !(use.op() instanceof ObjectOp.Cast cast) || cast.admits().admits(creation.of());
  }

  private boolean canUnpackSources() {
    // What Java lets flow to a field's read, with no check on the way, has that field.
    boolean unchecked = uses.stream()
        .noneMatch(use -> use.op() instanceof ObjectOp.Test
            || (use.op() instanceof ObjectOp.Cast && use.isPartial()));
    Set<Value> read = Reach.from(
        Lists.filter(
            members,
            m -> unchecked
                && merges.usersOf(m).stream().anyMatch(use -> use.op() instanceof ObjectOp.Get)),
        member ->
            Lists.filter(Lists.map(merges.inputsOf(member), merges::uncast), members::contains));
    return members.stream()
        .allMatch(member -> Maps.get(sources, member).stream()
            .allMatch(source -> merges
                .creationOf(source)
                .map(this::makesTheSame)
                .orElseGet(() -> source.isNull()
                    || hasExactType(source)
                    || (read.contains(member) && !creation.of().isLambda()))));
  }

  private boolean makesTheSame(Node node) {
    return node.op() instanceof ObjectOp.New other
        && other.of().equals(creation.of())
        && other.fields().equals(creation.fields());
  }

  private boolean hasExactType(Value source) {
    return creation.of().kind() == ClassInfo.Kind.VALUE
        && Stream.of(source, merges.uncast(source))
            .anyMatch(value -> value.type() instanceof ObjectType type
                && type.binaryName().equals(creation.of().name()));
  }

  /** To make an object in each iteration, when it may have lasted for many, would be a loss. */
  private boolean canRebuild(Value member, IdentityUses identityUses) {
    return ObjectNodes.makesValue(sample)
        && !merges.isCarried(member)
        && (isOnlyIncarnation(member) || !identityUses.mayReach(member));
  }

  /** Whether a member is returned once, and no object of the web comes into being in another way. */
  private boolean isOnlyIncarnation(Value member) {
    return merges.timesReturned(member) == 1
        && merges.usersOf(member).stream().allMatch(Web::needsOnlyParts)
        && members.stream().filter(this::escapes).count() == 1
        && allSources()
            .allMatch(source -> source.isNull()
                || (merges.creationOf(source).isPresent() && !escapes(merges.uncast(source))));
  }

  private boolean escapes(Value value) {
    return merges.timesReturned(value) > 0
        || !merges.usersOf(value).stream().allMatch(Web::needsOnlyParts);
  }

  private static boolean needsOnlyParts(Node use) {
    return use.op() instanceof ObjectOp.Get
        || use.op() instanceof ObjectOp.Cast
        || use.op() instanceof ObjectOp.Test
        || use.is(ObjectOp.REQUIRE_NON_NULL)
        || ObjectNodes.comparedWithNull(use).isPresent();
  }

  private Stream<Value> allSources() {
    return sources.values().stream().flatMap(List::stream);
  }
}
