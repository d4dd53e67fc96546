package dev.fluxion.processor.library;

import dev.fluxion.processor.graph.Lists;
import java.lang.constant.ClassDesc;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Draws up the {@link Steps} of a compiled method. Opcodes are those of the JVM's specification. */
public final class Bytecode {
  private static final List<String> ARITHMETIC = List.of("+", "-", "*", "/", "%", "negate");
  private static final List<String> BITWISE = List.of("<<", ">>", ">>>", "&", "|", "^");
  private static final List<String> TESTS = List.of("==", "!=", "<", ">=", ">", "<=");
  private static final List<Number> CONSTANTS = List.of(-1, 0, 1, 2, 3, 4, 5, 0, 1, 0, 1, 2, 0, 1);
  private static final Pattern PARAMETER = Pattern.compile("\\[*(L[^;]*;|\\w)");
  private static final int WIDE = 196;

  private final Function<String, Optional<ClassFile>> classes;
  private final ConstantTable constants;
  private final ByteBuffer code;
  private final Steps steps;

  /** Whether this is a method that javac wrote to reach a private member, which counts as the use of that. */
  private final boolean isAccessor;

  private Bytecode(
      Function<String, Optional<ClassFile>> classes,
      ClassFile owner,
      ClassFile.Member method,
      Steps steps) {
    this.classes = classes;
    this.steps = steps;
    constants = owner.constants;
    code = method.code();
    isAccessor = method.name().startsWith("access$");
  }

  /** The last {@code declared} parameters are those of the source. */
  public static Steps stepsOf(
      Function<String, Optional<ClassFile>> classes,
      ClassFile owner,
      ClassFile.Member method,
      int declared) {
    List<Integer> slots = new ArrayList<>();
    int next = method.isStatic() ? 0 : 1;
    for (String parameter : parametersOf(method)) {
      slots.add(next);
      next += parameter.equals("D") || parameter.equals("J") ? 2 : 1;
    }
    Steps steps = new Steps(Lists.from(slots, Math.max(0, slots.size() - declared)));
    new Bytecode(classes, owner, method, steps).run();
    return steps;
  }

  /** The descriptors of a method's parameters. */
  public static List<String> parametersOf(ClassFile.Member method) {
    String list = method.descriptor().substring(1, method.descriptor().indexOf(')'));
    return PARAMETER.matcher(list).results().map(MatchResult::group).toList();
  }

  /** The type that a descriptor stands for, as source would write it but with a binary name. */
  public static String typeName(String descriptor) {
    if (descriptor.startsWith("[")) {
      return typeName(descriptor.substring(1)) + "[]";
    }
    return descriptor.startsWith("L")
        ? descriptor.substring(1, descriptor.length() - 1).replace('/', '.')
        : ClassDesc.ofDescriptor(descriptor).displayName();
  }

  private void run() {
    while (code.hasRemaining()) {
      int first = nextByte();
      int op = first == WIDE ? nextByte() : first;
      if (op <= 20) {
        constant(op);
      } else if (op <= 86 || op == 132 || op == 169) {
        variable(op, first == WIDE);
      } else if (op <= 152) {
        arithmetic(op);
      } else if (op <= 177 || op >= 198) {
        jump(op);
      } else {
        member(op);
      }
    }
  }

  private void constant(int op) {
    switch (op) {
      case 0, 1 -> {}
      case 16 -> steps.constant(code.get());
      case 17 -> steps.constant(code.getShort());
      case 18 -> constants.number(nextByte()).ifPresent(steps::constant);
      case 19, 20 -> constants.number(code.getChar()).ifPresent(steps::constant);
      default -> steps.constant(CONSTANTS.get(op - 2));
    }
  }

  private void variable(int op, boolean wide) {
    boolean hasIndex = op <= 25 || (op >= 54 && op <= 58) || op > 86;
    int index = !hasIndex ? (op - (op < 54 ? 26 : 59)) % 4 : wide ? code.getChar() : nextByte();
    if (op == 132) {
      steps.increment(index, wide ? code.getShort() : code.get());
    } else if (op >= 46 && op <= 53) {
      steps.add(Steps.ELEMENT);
    } else if (op >= 79 && op <= 86) {
      steps.add("set " + Steps.ELEMENT);
    } else if (op <= 45 && !isAccessor) {
      steps.load(index);
    } else if (op >= 54 && op <= 78) {
      steps.store(index);
    }
  }

  private void arithmetic(int op) {
    if (op >= 96 && op <= 119) {
      steps.operator(ARITHMETIC.get((op - 96) / 4), op % 4 >= 2);
    } else if (op >= 120 && op <= 131) {
      steps.operator(BITWISE.get((op - 120) / 2), false);
    } else if (op == 139 || op == 140 || op == 142 || op == 143) {
      steps.operator("truncate", true);
    }
    if (isAccessor && op >= 96 && op <= 131) {
      // A compound assignment reads its field only after its right side has run.
      steps.limitTo(Steps.Detail.NO_ORDER);
    }
  }

  private void jump(int op) {
    if (op <= 166 || op == 198 || op == 199) {
      steps.test(TESTS.get(op <= 166 ? (op - 153) % 6 : op - 198));
    }
    if (op == 170 || op == 171) {
      skip(4 + (-code.position() & 3));
      int first = code.getInt();
      skip(op == 170 ? 4 * (code.getInt() - first + 1) : 8 * first);
      steps.add("switch");
    } else {
      skip(op >= 200 ? 4 : op >= 172 && op <= 177 ? 0 : 2);
    }
  }

  private void member(int op) {
    switch (op) {
      case 178, 180 -> steps.add("get " + constants.reference(code.getChar()).name());
      case 179, 181 -> steps.add("set " + constants.reference(code.getChar()).name());
      case 182, 183, 184, 185 -> call(constants.reference(code.getChar()), op == 184);
      case 190 -> steps.add("get length");
      default -> {}
    }
    skip(
        switch (op) {
          case 186 -> 4;
          case 197 -> 3;
          case 185, 187, 189, 192, 193 -> 2;
          case 188 -> 1;
          default -> 0;
        });
  }

  private void call(ConstantTable.Reference method, boolean isStatic) {
    if (method.name().equals("<init>")) {
      steps.add("new " + Steps.nameOf(method.owner()));
    } else if (!isStatic) {
      steps.call(Optional.empty(), method.name());
    } else {
      callStatic(method, method.owner());
    }
  }

  /** Code may name a subclass of the class that declares a method. */
  private void callStatic(ConstantTable.Reference method, String className) {
    Optional<ClassFile> type = classes.apply(className);
    Optional<ClassFile.Member> declared = type.stream()
        .flatMap(file -> file.methods().stream())
        .filter(m -> m.name().equals(method.name()) && m.descriptor().equals(method.descriptor()))
        .findFirst();
    if (type.isPresent() && declared.isEmpty()) {
      callStatic(method, type.get().supertypes().get(0));
    } else if (declared.isPresent() && method.name().startsWith("access$")) {
      new Bytecode(classes, type.orElseThrow(), declared.get(), steps).run();
    } else {
      if (method.name().equals("class$")) {
        // Before Java 5, a class literal was a lookup with a cache.
        steps.limitTo(Steps.Detail.NO_ORDER);
      }
      steps.call(Optional.of(Steps.nameOf(className)), method.name());
    }
  }

  private int nextByte() {
    return Byte.toUnsignedInt(code.get());
  }

  private void skip(int bytes) {
    code.position(code.position() + bytes);
  }
}
