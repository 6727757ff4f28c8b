package io.hcpreconciler.rules.custom;

import io.hcpreconciler.objects.Kind;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the dropped fields in CEL. A check of one would find it absent everywhere, and so lie. */
final class UnseenFields {
  /** The maps whose keys are the user's own. */
  private static final String OWN_KEYS = "[lL]abels|annotations|[sS]elector";

  private static final Pattern SELECTED = Pattern.compile("(?<!" + OWN_KEYS + ")\\.\\??(\\w+)");

  private static final Pattern STRING = Pattern.compile("'[^']*'|\"[^\"]*\"");

  /** As in {@code c['env']} and {@code 'env' in c}. */
  private static final Pattern KEY =
      Pattern.compile(
          "(?<!"
              + OWN_KEYS
              + ")(?<=[\\w)\\]])\\[\\??\\s*['\"](\\w+)['\"]\\s*]"
              + "|['\"](\\w+)['\"]\\s+in\\s++(?!\\[|[\\w.?]*(?:"
              + OWN_KEYS
              + "))");

  private UnseenFields() {}

  static Optional<String> selectedIn(String expression, Kind kind) {
    return first(SELECTED.matcher(STRING.matcher(expression).replaceAll("''")), kind);
  }

  static Optional<String> keyIn(String expression, Kind kind) {
    return first(KEY.matcher(expression), kind)
        .or(
            () ->
                kind.dropped().names().stream()
                    .filter(name -> name.contains("/") && expression.contains(name))
                    .findFirst());
  }

  private static Optional<String> first(Matcher uses, Kind kind) {
    return uses.results()
        .map(match -> match.group(1) != null ? match.group(1) : match.group(2))
        .filter(kind.dropped().names()::contains)
        .findFirst();
  }
}
