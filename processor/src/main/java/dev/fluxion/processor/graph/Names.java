package dev.fluxion.processor.graph;

import java.util.List;
import java.util.Locale;

/** How the names of derivatives and temporaries are made from the user's names. */
public final class Names {
  private static final int LONGEST_STEM = 20;

  private Names() {}

  /** {@code dSpot} for {@code spot}, and no name for no name. */
  public static String derivative(String name) {
    return name.isEmpty() ? "" : "d" + capitalised(name);
  }

  /** What to call the result of an operation if it needs a variable and the user gave it none. */
  static String describe(Op op, Type type, List<Value> operands, Role role) {
    if (op == Memory.LENGTH) {
      return operands.get(0).label().isEmpty() ? "length" : operands.get(0).label() + "Length";
    } else if (op == Memory.LOAD) {
      return element(operands.get(0), operands.get(1));
    } else if (op instanceof ObjectOp.Get get) {
      return field(get.field(), operands);
    } else if (op instanceof ObjectOp.Cast) {
      return operands.get(0).label();
    } else if (op instanceof ObjectOp.New made) {
      return made.of().isLambda() ? "function" : instance(made.of().toString());
    } else if (op instanceof TensorOp || op instanceof Launch) {
      return role == Role.LINEAR ? "" : tensorResult(op, operands);
    } else if (role == Role.LINEAR) {
      return "";
    } else if (op instanceof Foreign foreign && foreign.conduct().has(Conduct.Trait.MEASURES)) {
      return type.equals(TensorOp.TENSOR) ? "shape" : "";
    } else if (type == Scalar.BOOLEAN) {
      return "condition";
    } else if (op instanceof Library library) {
      return library.name();
    } else if (op instanceof Control.Call call) {
      return call.callee().name();
    }
    return op instanceof Primitive primitive ? describe(primitive, type) : "";
  }

  private static String tensorResult(Op op, List<Value> operands) {
    if (op instanceof Launch launch) {
      return launch.formula().name();
    }
    String stem = operands.isEmpty() || operands.get(0).label().length() > LONGEST_STEM
        ? ""
        : operands.get(0).label();
    String kind = switch ((TensorOp) op) {
      case RANK, SIZE, COUNT -> camelCase((TensorOp) op);
      case READ, READ_FLAT -> "element";
      case OUTLINE, OUTLINE_OF, SHAPE -> "shape";
      case OF -> "tensor";
      case KEEP -> "kept";
      case IS_BLANK -> "isZero";
      default -> "";
    };
    return stem.isEmpty() || op == TensorOp.OUTLINE ? kind : stem + capitalised(kind);
  }

  private static String describe(Primitive op, Type type) {
    return switch (op) {
      case ADD -> type.isFloating() ? "sum" : "index";
      case SUBTRACT -> type.isFloating() ? "difference" : "index";
      case MULTIPLY -> "product";
      case DIVIDE -> "quotient";
      case REMAINDER -> "remainder";
      case CONVERT -> "converted";
      default -> "";
    };
  }

  /** {@code aX} for {@code a.x}, and {@code x} for {@code this.x}. */
  private static String field(Field field, List<Value> holder) {
    return member(holder.isEmpty() ? "" : holder.get(0).name(), field);
  }

  /** The same, given what the holder is called, if anything. */
  public static String member(String stem, Field field) {
    String name = field.name().startsWith("this$") ? "outer" : field.name().replace("val$", "");
    return stem.isEmpty() || stem.equals("self") ? name : stem + capitalised(name);
  }

  /** {@code body} for {@code Model.Body}. */
  private static String instance(String className) {
    String name = className.replaceAll(".*\\.\\d*", "");
    return uncapitalised(name);
  }

  /** {@code shortRows} for {@code SHORT_ROWS}. */
  public static String camelCase(Enum<?> constant) {
    String[] words = constant.name().toLowerCase(Locale.ROOT).split("_", -1);
    return uncapitalised(String.join("", Lists.map(List.of(words), Names::capitalised)));
  }

  public static String uncapitalised(String name) {
    return name.isEmpty() ? "" : name.substring(0, 1).toLowerCase(Locale.ROOT) + name.substring(1);
  }

  /** {@code xI} for {@code x[i]}, and {@code x0} for {@code x[0]}. */
  private static String element(Value array, Value index) {
    if (array.label().isEmpty() || array.label().length() > LONGEST_STEM) {
      return "";
    }
    if (index.isConstant() && index.number().intValue() >= 0) {
      return array.label() + index;
    }
    String kind = array.type().rank() > 1 ? "Row" : "Element";
    return array.label() + (index.name().isEmpty() ? kind : capitalised(index.name()));
  }

  public static String capitalised(String name) {
    if (name.isEmpty()) {
      return name;
    }
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }

  /** The package of a class, given its binary name. */
  public static String packageOf(String binaryName) {
    return binaryName.substring(0, Math.max(0, binaryName.lastIndexOf('.')));
  }
}
