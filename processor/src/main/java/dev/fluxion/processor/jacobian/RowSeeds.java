package dev.fluxion.processor.jacobian;

import dev.fluxion.processor.graph.ArrayType;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Program;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Rewriter;
import dev.fluxion.processor.graph.Role;
import dev.fluxion.processor.graph.Routine;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Value;
import dev.fluxion.processor.linearise.Linearised;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Arranges for the result's shadows in all lanes to be seeded between the two sweeps. */
final class RowSeeds {
  static final ArrayType VECTOR = new ArrayType(Scalar.DOUBLE);

  private RowSeeds() {}

  /** Makes the entry yield objects, whose seed is a function: the value, and an array of its shadows. */
  static Linearised bundle(Linearised lanes) {
    Procedure entry = lanes.program().entry();
    List<Value> yields = entry.body().yields();
    Builder builder = new Builder(entry.origin(), Role.DERIVED);
    return lanes.map(program -> withEntry(program, entry.withBody(builder.region(() -> {
      entry.body().nodes().forEach(builder::append);
      if (builder.hasThrown()) {
        return List.of(Value.zero(ObjectType.OBJECT), Value.zero(ObjectType.OBJECT));
      }
      Value shadows = builder.value(Memory.LITERAL, new ArrayType(VECTOR), Lists.from(yields, 1));
      return List.of(
          builder.widen(yields.get(0), ObjectType.OBJECT),
          builder.widen(shadows, ObjectType.OBJECT));
    }))));
  }

  /**
   * Makes the transposed entry yield its value as an array again.
   *
   * @param units whether to seed each lane with the output of its number, and so take no seed
   */
  static Program unbundle(Program transposed, boolean units) {
    Procedure entry = transposed.entry();
    Map<Value, Node> definitions = entry.body().definitions();
    UnaryOperator<Value> uncast = value -> value.isNull()
        ? Value.zero(VECTOR)
        : value.type().isArray() ? value : Maps.get(definitions, value).operand(0);
    Region body = new Rewriter(entry) {
      @Override
      protected void rewrite(Node node) {
        if (units && node.is(Routine.SOW)) {
          requireResult(builder, uncast.apply(node.operand(1)), entry.id().method());
          List<Value> shadows =
              Maps.get(definitions, uncast.apply(node.operand(2))).operands();
          for (int lane = 0; lane < shadows.size(); lane++) {
            builder.effect(
                Memory.ACCUMULATE,
                shadows.get(lane),
                Value.integer(lane),
                Value.number(Scalar.DOUBLE, 1));
          }
        } else {
          super.rewrite(node);
        }
      }
    }.rewrite(entry.body());
    List<Value> yields = new ArrayList<>(body.yields());
    yields.set(0, uncast.apply(yields.get(0)));
    List<Value> parameters =
        entry.parameters().subList(0, entry.parameters().size() - (units ? 1 : 0));
    return withEntry(transposed, entry.with(entry.id(), parameters, body.withYields(yields)));
  }

  private static void requireResult(Builder builder, Value result, String method) {
    Template code = Template.of(
        Template.Form.STATEMENT,
        ObjectType.runtime("Reruns"),
        ".requireResult(",
        Template.LOOSE,
        ", ",
        new Template.Constant(Value.text(method)),
        ")");
    builder.effect(new Foreign(code, Conduct.PURE, "a check"), result);
  }

  private static Program withEntry(Program program, Procedure entry) {
    return program.map(procedure -> procedure.id().equals(entry.id()) ? entry : procedure);
  }
}
