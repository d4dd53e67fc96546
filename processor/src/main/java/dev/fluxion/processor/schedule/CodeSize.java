package dev.fluxion.processor.schedule;

import dev.fluxion.processor.graph.Foreign;
import dev.fluxion.processor.graph.Library;
import dev.fluxion.processor.graph.Memory;
import dev.fluxion.processor.graph.ObjectOp;
import dev.fluxion.processor.graph.Op;
import dev.fluxion.processor.graph.Primitive;
import java.util.List;

/**
 * An upper bound on the bytes of bytecode that statements compile to.
 *
 * @param perVariable the bytes that it takes to read or write a variable
 */
record CodeSize(int perVariable) {

  int of(List<Statement> block) {
    return block.stream().mapToInt(this::of).sum();
  }

  int of(Statement statement) {
    if (statement instanceof Statement.Quote) {
      return 0;
    }
    int own = statement.blocks().isEmpty() ? 3 : 12;
    if (statement instanceof Statement.Count) {
      own += 4 * perVariable;
    } else if (statement instanceof Statement.Assign) {
      // Its declaration may have to give the variable a value as well.
      own += perVariable;
    } else {
      own += 4;
    }
    return own
        + statement.expressions().stream().mapToInt(this::of).sum()
        + statement.blocks().stream().mapToInt(this::of).sum();
  }

  private int of(Expression expression) {
    if (expression instanceof Expression.Apply apply) {
      return of(apply.op(), apply.operands().size())
          + apply.operands().stream().mapToInt(this::of).sum();
    }
    return expression instanceof Expression.Read
        ? perVariable
        : expression instanceof Expression.Pop ? 8 : 3;
  }

  private static int of(Op op, int operands) {
    if (op instanceof Primitive primitive) {
      return switch (primitive) {
        case ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE -> 1;
        case TIMES, OVER, CONVERT -> 3;
        default -> 9;
      };
    }
    if (op instanceof Foreign || op instanceof ObjectOp.New || op == Memory.LITERAL) {
      return 16 + 8 * operands;
    }
    return op == Memory.LOAD || op == Memory.LENGTH ? 1 : op instanceof Library ? 3 : 12;
  }
}
