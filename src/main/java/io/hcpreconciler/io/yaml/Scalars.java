package io.hcpreconciler.io.yaml;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** What an unquoted scalar means to Kubernetes: YAML 1.1, but times and base 60 stay text. */
final class Scalars {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int LONGEST_NUMBER = 80;
  private static final Pattern INTEGER =
      Pattern.compile("([-+]?)(?:0[xX](\\p{XDigit}+)|0[oO]?([0-7]+)|0[bB]([01]+)|(0|[1-9]\\d*))");
  private static final int[] RADIX_OF_GROUP = {0, 0, 16, 8, 2, 10};
  private static final Pattern FLOAT =
      Pattern.compile("[-+]?(\\.\\d+|\\d+(\\.\\d*)?)([eE][-+]?\\d+)?");

  private Scalars() {}

  static JsonNode resolve(String plain) {
    return switch (plain) {
      case "", "~", "null", "Null", "NULL" -> NODES.nullNode();
      case "true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON" ->
          NODES.booleanNode(true);
      case "false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF" ->
          NODES.booleanNode(false);
      default ->
          plain.length() <= LONGEST_NUMBER && "+-.0123456789".indexOf(plain.charAt(0)) >= 0
              ? numberOrText(plain)
              : NODES.stringNode(plain);
    };
  }

  private static JsonNode numberOrText(String plain) {
    String digits = plain.replace("_", "");
    Matcher integer = INTEGER.matcher(digits);
    if (integer.matches()) {
      for (int group = 2; group < RADIX_OF_GROUP.length; group++) {
        if (integer.group(group) != null) {
          return narrowest(
              new BigInteger(integer.group(1) + integer.group(group), RADIX_OF_GROUP[group]));
        }
      }
    }
    return FLOAT.matcher(digits).matches() && Double.isFinite(Double.parseDouble(digits))
        ? NODES.numberNode(Double.parseDouble(digits))
        : NODES.stringNode(plain);
  }

  /** As Jackson reads a number, so that trees from a file and from a server are equal. */
  private static JsonNode narrowest(BigInteger value) {
    if (value.bitLength() < Integer.SIZE) {
      return NODES.numberNode(value.intValue());
    }
    return value.bitLength() < Long.SIZE
        ? NODES.numberNode(value.longValue())
        : NODES.numberNode(value);
  }
}
