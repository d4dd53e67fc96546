package dev.fluxion.processor.simplify;

import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Field;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Names;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What is known of a reference whose making is in sight. */
final class ObjectIdentities {
  private final Function<Value, Optional<Node>> definitions;

  ObjectIdentities(Function<Value, Optional<Node>> definitions) {
    this.definitions = definitions;
  }

  /** A simpler way to get a node's result. */
  Optional<Value> simplify(ObjectOp op, Node node) {
    if (op instanceof ObjectOp.Cast cast) {
      return cast(cast, node.operand(0), node.result().type());
    } else if (op instanceof ObjectOp.Resolve) {
      return Optional.of(uncast(node.operand(1)))
          .filter(
              shadow -> isFresh(shadow) && shadow.type().equals(node.result().type()));
    } else if (op instanceof ObjectOp.Test test) {
      return node.operand(0).isNull()
          ? Optional.of(Value.FALSE)
          : creation(node.operand(0))
              .map(made -> test.admits().admits(classOf(made)) ? Value.TRUE : Value.FALSE);
    } else if (op instanceof ObjectOp.Get get
        && get.field().mutability() == Field.Mutability.FIXED) {
      return creation(node.operand(0)).flatMap(made -> {
        int position = ((ObjectOp.New) made.op()).fields().indexOf(get.field());
        return position < 0
            ? Optional.empty()
            : Optional.of(named(made.operand(position), made, get.field()));
      });
    }
    return Optional.empty();
  }

  private Optional<Value> cast(ObjectOp.Cast cast, Value reference, Type type) {
    if (reference.isNull()) {
      return Optional.of(Value.zero(type));
    }
    // Only for a class that generated code cannot name does a cast check more than its type says.
    boolean typeSuffices = cast.admits().equals(Filter.ANY)
        || (cast.admits() instanceof Filter.Subtypes admitted
            && type instanceof ObjectType named
            && admitted.name().equals(named.binaryName()))
        || creation(reference)
            .filter(made -> cast.admits().admits(classOf(made)))
            .isPresent();
    return typeSuffices
        ? aliases(reference).filter(alias -> alias.type().equals(type)).findFirst()
        : Optional.empty();
  }

  /** A reference, and what it is a cast of, and so on. */
  private Stream<Value> aliases(Value reference) {
    return Stream.concat(
        Stream.of(reference),
        definitions.apply(reference).filter(node -> node.op() instanceof ObjectOp.Cast).stream()
            .flatMap(cast -> aliases(cast.operand(0))));
  }

  Value uncast(Value reference) {
    return aliases(reference).reduce(reference, (outer, inner) -> inner);
  }

  /** What an object was made of takes after its name, as the object may vanish. */
  private static Value named(Value part, Node creation, Field field) {
    String stem = creation.result().name();
    return stem.isEmpty() || classOf(creation).isLambda()
        ? part
        : part.suggestName(Names.member(stem, field));
  }

  boolean isNeverNull(Value reference) {
    return definitions
        .apply(uncast(reference))
        .filter(node -> node.op() instanceof ObjectOp.New
            || node.is(Memory.NEW)
            || node.is(Memory.LITERAL)
            || node.is(Conduct.Trait.NEVER_NULL))
        .isPresent();
  }

  private boolean isFresh(Value reference) {
    return creation(reference).isPresent();
  }

  private Optional<Node> creation(Value reference) {
    return definitions.apply(uncast(reference)).filter(node -> node.op() instanceof ObjectOp.New);
  }

  private static ClassInfo classOf(Node creation) {
    return ((ObjectOp.New) creation.op()).of();
  }
}
