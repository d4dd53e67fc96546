package dev.fluxion.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The Jacobian of one call of a method that has a {@code @VjpRule}. For generated code only.
 *
 * <p>Its inputs are the numbers of the arguments that vary, in order. Its outputs are the numbers
 * of the result or, if the method is void, of the arrays that vary.
 */
public final class RuleCall {
  /** Calls the user's rule. */
  @FunctionalInterface
  public interface Rule {
    /** Returns what the rule returns, or null if that is nothing. */
    @Nullable
    Object call(@Nullable Object[] arguments) throws Throwable;
  }

  private static final char VARIES = 'v';

  private final Rule rule;
  private final String name;
  private final String layout;
  private final boolean isVoid;
  private final @Nullable Object result;
  private final @Nullable Object[] arguments;
  private double @Nullable [][] rows;

  /**
   * Keeps a copy of each constant array, which the program may change before the rule runs. Those
   * that vary, and the result, are copies already.
   *
   * @param layout for each argument, {@code v} if it varies and {@code c} if it is constant
   */
  public RuleCall(
      Rule rule,
      String name,
      String layout,
      boolean isVoid,
      @Nullable Object result,
      @Nullable Object... arguments) {
    this.rule = rule;
    this.name = name;
    this.layout = layout;
    this.isVoid = isVoid;
    this.result = result;
    this.arguments = new Object[arguments.length];
    Arrays.setAll(this.arguments, i -> varies(i) ? arguments[i] : Numbers.snapshot(arguments[i]));
  }

  /** Runs the rule now, once for each output, because an argument is an object that may change. */
  public RuleCall evaluated(int inputs, int outputs) {
    double[][] all = new double[outputs][];
    Arrays.setAll(all, i -> row(i, inputs, outputs));
    rows = all;
    return this;
  }

  /** Adds the Jacobian times the inputs' tangents to the outputs' tangents. */
  public static void pushForward(RuleCall call, double[] dInputs, double[] dOutputs) {
    if (Shadows.isAllZero(dInputs)) {
      return;
    }
    for (int i = 0; i < dOutputs.length; i++) {
      double[] row = call.row(i, dInputs.length, dOutputs.length);
      for (int j = 0; j < row.length; j++) {
        dOutputs[i] += Partials.times(row[j], dInputs[j]);
      }
    }
  }

  /** Adds the transposed Jacobian times the outputs' adjoints to the inputs' adjoints. */
  public static void pullBack(RuleCall call, double[] dInputs, double[] dOutputs) {
    double[][] known = call.rows;
    if (known != null) {
      for (int i = 0; i < known.length; i++) {
        Shadows.addScaled(dInputs, known[i], dOutputs[i]);
      }
    } else if (!Shadows.isAllZero(dOutputs)) {
      call.addAdjoints(dInputs, dOutputs);
    }
  }

  private double[] row(int output, int inputs, int outputs) {
    if (rows != null) {
      return rows[output];
    }
    double[] row = new double[inputs];
    addAdjoints(row, Reruns.unit(outputs, output));
    return row;
  }

  private void addAdjoints(double[] dInputs, double[] dOutputs) {
    DoubleSupplier seed = new Cursor(dOutputs);
    List<@Nullable Object> passed = new ArrayList<>();
    @Nullable Object[] buffers = new Object[arguments.length];
    int scalars = 0;
    for (int i = 0; i < arguments.length; i++) {
      // A rule may use its arguments as workspace, and may have to run again.
      passed.add(Numbers.snapshot(arguments[i]));
      if (varies(i) && arguments[i] instanceof Number) {
        scalars++;
      } else if (varies(i)) {
        buffers[i] = Numbers.like(arguments[i], isVoid ? seed : () -> 0);
        passed.add(buffers[i]);
      }
    }
    if (!isVoid) {
      passed.add(Numbers.like(result, seed));
    }
    DoubleSupplier returned = new Cursor(run(passed, scalars));
    DoubleConsumer sum = new Cursor(dInputs);
    for (int i = 0; i < arguments.length; i++) {
      if (varies(i) && arguments[i] instanceof Number) {
        sum.accept(returned.getAsDouble());
      } else if (buffers[i] != null) {
        RuleChecks.requireShape(
            buffers[i], "the buffer that " + name + " leaves", arguments[i], "its array");
        Numbers.forEach(buffers[i], sum);
      }
    }
  }

  private boolean varies(int position) {
    return layout.charAt(position) == VARIES;
  }

  private double[] run(List<@Nullable Object> passed, int scalars) {
    Object returned;
    try {
      returned = rule.call(passed.toArray());
    } catch (Throwable failure) {
      throw Members.rethrow(failure);
    }
    if (Numbers.count(returned) != scalars) {
      throw new RuleException(
          "%s must return %d adjoints, one for each scalar that is not @Constant, but returned %d."
              .formatted(name, scalars, Numbers.count(returned)));
    }
    double[] adjoints = new double[scalars];
    Numbers.forEach(returned, new Cursor(adjoints));
    return adjoints;
  }

  /** Reads the elements of an array in order, or adds to them. */
  private static final class Cursor implements DoubleSupplier, DoubleConsumer {
    private final double[] numbers;
    private int next;

    Cursor(double[] numbers) {
      this.numbers = numbers;
    }

    @Override
    public double getAsDouble() {
      return numbers[next++];
    }

    @Override
    public void accept(double term) {
      numbers[next++] += term;
    }
  }
}
