package dev.fluxion.processor.emit;

import dev.fluxion.processor.graph.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells constants and the user's text, so that they stay what they are on every JDK. */
final class Literals {
  private Literals() {}

  static String of(Value constant) {
    Object literal = constant.literal();
    if (literal instanceof String text) {
      return quoted(text, '"');
    } else if (literal instanceof Character character) {
      return quoted(character.toString(), '\'');
    } else if (literal instanceof Double number) {
      return decimal(number, digits -> Double.parseDouble(digits) == number);
    } else if (literal instanceof Float number) {
      return decimal(number, digits -> Float.parseFloat(digits) == number) + "f";
    } else if (literal instanceof Byte || literal instanceof Short) {
      return "(" + constant.type() + ") " + literal;
    }
    return literal + (literal instanceof Long ? "L" : "");
  }

  /** The shortest digits that read back the same. {@code Double.toString} varies between JDKs. */
  private static String decimal(double number, Predicate<String> readsBack) {
    if (number == 0) {
      return 1 / number < 0 ? "-0.0" : "0.0";
    }
    BigDecimal exact = new BigDecimal(number);
    BigDecimal rounded = exact;
    for (int precision = 1; precision <= 17; precision++) {
      rounded =
          exact.round(new MathContext(precision, RoundingMode.HALF_EVEN)).stripTrailingZeros();
      if (readsBack.test(rounded.toString())) {
        break;
      }
    }
    if (Math.abs(number) < 1e-4 || Math.abs(number) >= 1e9) {
      int exponent = rounded.precision() - rounded.scale() - 1;
      return rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
    return rounded.toPlainString() + (rounded.scale() > 0 ? "" : ".0");
  }

  static String quoted(String text, char quote) {
    StringBuilder out = new StringBuilder().append(quote);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t\\".indexOf(c);
      if (named >= 0 || c == quote) {
        out.append('\\').append(named >= 0 ? "nrt\\".charAt(named) : c);
      } else {
        out.append(c < ' ' || c > '~' ? escape(c) : String.valueOf(c));
      }
    }
    return out.append(quote).toString();
  }

  static String escape(int character) {
    return String.format(Locale.ROOT, "\\u%04x", character);
  }

  /** Text for a line comment. Javac reads Unicode escapes even there, and one could end the line. */
  static String comment(String text) {
    String oneLine = text.replaceAll("[\\p{Cntrl}\\u0085\\u2028\\u2029]", " ");
    return Pattern.compile("(\\\\+)u")
        .matcher(oneLine)
        .replaceAll(match -> Matcher.quoteReplacement(
            (match.group(1).length() % 2 == 1 ? "\\" : "") + match.group()));
  }
}
