package io.hcpreconciler.config;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A label selector as {@code kubectl -l} takes it. */
public record LabelQuery(List<Term> terms) {
  public static final LabelQuery ANY = new LabelQuery(List.of());

  private static final String KEY = "([A-Za-z0-9][\\w./-]*)";
  private static final Pattern EXISTS = Pattern.compile("(!?)\\s*" + KEY);
  private static final Pattern EQUALS = Pattern.compile(KEY + "\\s*(==|=|!=)\\s*([\\w.-]*)");
  private static final Pattern IN = Pattern.compile(KEY + "\\s+(in|notin)\\s*\\(([\\w.,\\s-]*)\\)");

  /** One requirement. With no values, any value matches. */
  public record Term(String key, List<String> values, boolean negated) {
    boolean matches(Map<String, String> labels) {
      return negated
          != (labels.containsKey(key) && (values.isEmpty() || values.contains(labels.get(key))));
    }
  }

  public static LabelQuery parse(String text) {
    // Commas inside parentheses separate values, not terms.
    return text.isBlank()
        ? ANY
        : new LabelQuery(
            Arrays.stream(text.split(",(?![^(]*\\))", -1))
                .map(String::strip)
                .map(LabelQuery::term)
                .toList());
  }

  public boolean matches(Map<String, String> labels) {
    return terms.stream().allMatch(term -> term.matches(labels));
  }

  private static Term term(String text) {
    Matcher exists = EXISTS.matcher(text);
    if (exists.matches()) {
      return new Term(exists.group(2), List.of(), !exists.group(1).isEmpty());
    }
    for (Pattern form : List.of(EQUALS, IN)) {
      Matcher term = form.matcher(text);
      if (term.matches()) {
        return new Term(
            term.group(1),
            Arrays.stream(term.group(3).split(",", -1)).map(String::strip).toList(),
            Set.of("!=", "notin").contains(term.group(2)));
      }
    }
    throw new IllegalArgumentException(
        "'" + text + "' is not a label selector such as env=prod, env!=dev or 'env in (a,b)'");
  }
}
