package dev.fluxion.processor.specialise;

import dev.fluxion.processor.analysis.Heap;
import dev.fluxion.processor.graph.Builder;
import dev.fluxion.processor.graph.ClassInfo;
import dev.fluxion.processor.graph.Conduct;
import dev.fluxion.processor.graph.Control;
import dev.fluxion.processor.graph.Definitions;
import dev.fluxion.processor.graph.Filter;
import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Lists;
import dev.fluxion.processor.graph.Maps;
import dev.fluxion.processor.graph.Node;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.ObjectType;
import dev.fluxion.processor.graph.Procedure;
import dev.fluxion.processor.graph.Region;
import dev.fluxion.processor.graph.Scalar;
import dev.fluxion.processor.graph.Selector;
import dev.fluxion.processor.graph.Template;
import dev.fluxion.processor.graph.Type;
import dev.fluxion.processor.graph.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One virtual call, as a function that tests its receiver's class and calls what that class runs. */
final class Dispatcher implements Link.Site {
  private static final ObjectType CLASSES = ObjectType.runtime("Classes");

  private final Node call;
  private final Selector selector;
  private final Template original;
  private final UnaryOperator<Procedure.Id> copier;
  private final Procedure.Id id;
  private final Map<ClassInfo, Procedure.Id> targets = new LinkedHashMap<>();
  private Procedure.@Nullable Id fallback;

  /** Takes the way to get this call's own copy of a function. */
  Dispatcher(Node call, Definitions definitions, UnaryOperator<Procedure.Id> copier) {
    this.call = call;
    this.copier = copier;
    selector = ((Control.Dispatch) call.op()).selector();
    original = definitions.originalOf(selector.fallback());
    id = new Procedure.Id(selector.fallback().name(), selector.toString(), Procedure.Kind.GLUE)
        .standingFor(call.op());
    if (selector.isImplementedByJdk()) {
      fallBack();
    }
  }

  @Override
  public boolean learn(Heap heap, OutsideClasses outside) {
    boolean grew = false;
    for (int location : heap.pointsTo(call.operand(0)).stream().toArray()) {
      Optional<ClassInfo> known = heap.classOf(location);
      if (known.isPresent()) {
        grew |= expect(known.get());
      } else if (heap.isMadeElsewhere(location)) {
        Optional<List<ClassInfo>> tested = outside.of(call.operand(0));
        for (ClassInfo candidate : tested.orElseGet(selector::candidates)) {
          grew |= expect(candidate);
        }
        grew |= tested.isEmpty() && fallBack();
      } else {
        grew |= fallBack();
      }
    }
    return grew;
  }

  /** Provides for a receiver of some class, and tells whether that is news. */
  private boolean expect(ClassInfo receiver) {
    Optional<Procedure.Id> method = selector.implementationIn(receiver);
    if (method.isEmpty()) {
      return fallBack();
    } else if (targets.containsKey(receiver)) {
      return false;
    }
    targets.put(receiver, copier.apply(method.get()));
    return true;
  }

  private boolean fallBack() {
    if (fallback != null) {
      return false;
    }
    fallback = copier.apply(selector.fallback());
    return true;
  }

  @Override
  public Optional<Procedure> emit(Builder builder) {
    if (targets.isEmpty() && fallback != null) {
      Value receiver =
          builder.apply(ObjectOp.Cast.note(new Filter.Unimplemented(selector)), call.operand(0));
      builder.append(call.withOp(new Control.Call(fallback))
          .withOperands(Lists.concat(List.of(receiver), Lists.from(call.operands(), 1))));
      return Optional.empty();
    }
    builder.append(call.withOp(new Control.Call(id)));
    List<Value> parameters = Lists.map(call.operands(), operand -> operand.fresh(operand.label()));
    Region body = builder.region(() -> {
      builder.effect(ObjectOp.REQUIRE_NON_NULL, parameters.get(0));
      return choose(builder, List.copyOf(targets.keySet()), parameters);
    });
    return Optional.of(new Procedure(id, parameters, body, call.origin(), original, false));
  }

  private List<Value> choose(Builder builder, List<ClassInfo> classes, List<Value> operands) {
    if (classes.isEmpty()) {
      return fallback == null
          ? refuse(builder, operands.get(0), selector.toString(), selector.results())
          : call(builder, fallback, new Filter.Unimplemented(selector), operands);
    }
    ClassInfo first = classes.get(0);
    Filter exactly = new Filter.Exactly(first);
    Supplier<List<Value>> target = () -> call(builder, Maps.get(targets, first), exactly, operands);
    // A lambda that passive code made is of javac's class, and must not be taken for the generated
    // one.
    if (classes.size() == 1 && fallback == null && !first.isLambda()) {
      return target.get();
    }
    Value matches =
        builder.value(new ObjectOp.Test(first.test(), exactly), Scalar.BOOLEAN, operands.get(0));
    Region then = builder.region(target);
    Region otherwise = builder.region(() -> choose(builder, Lists.from(classes, 1), operands));
    return builder
        .branch(matches, then, otherwise, Lists.map(selector.results(), Value::of))
        .results();
  }

  private List<Value> call(
      Builder builder, Procedure.Id target, Filter receivers, List<Value> operands) {
    Value receiver = builder.apply(ObjectOp.Cast.note(receivers), operands.get(0));
    return builder.results(
        new Control.Call(target),
        Lists.concat(List.of(receiver), Lists.from(operands, 1)),
        selector.results());
  }

  /** Throws the exception that names a receiver's class, and gives results that are never used. */
  static List<Value> refuse(
      Builder builder, Value receiver, String method, List<Type> results, Conduct.Trait... traits) {
    Template code = Template.of(
        Template.Form.STATEMENT,
        CLASSES,
        ".unknown(",
        Template.LOOSE,
        ", ",
        new Template.Constant(Value.text(method)),
        ")");
    Conduct conduct = Conduct.of(traits).with(Conduct.Trait.FORGETS).holding(Set.of(0));
    builder.effect(
        Control.THROW,
        builder.value(
            new Foreign(code, conduct, method),
            ObjectType.runtime("UnknownClassException"),
            receiver));
    return Lists.map(results, Value::zero);
  }
}
