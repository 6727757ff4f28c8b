package io.hcpreconciler.support;

import java.util.List;
import org.apache.commons.io.FilenameUtils;

/** Patterns with {@code *} and {@code ?}, of which those that begin with {@code !} exclude. */
public record Globs(List<String> patterns) {

  /** Whether one of the patterns includes one of the texts, and none excludes any. */
  public boolean match(String... texts) {
    boolean included = false;
    for (String pattern : patterns) {
      boolean excludes = pattern.startsWith("!");
      for (String text : texts) {
        if ((excludes || !included) && matches(excludes ? pattern.substring(1) : pattern, text)) {
          if (excludes) {
            return false;
          }
          included = true;
        }
      }
    }
    return included;
  }

  /** Every condition of a fleet comes through here, and most differ in their first letter. */
  private static boolean matches(String pattern, String text) {
    boolean differs =
        !pattern.isEmpty()
            && Character.isLetter(pattern.charAt(0))
            && !text.regionMatches(0, pattern, 0, 1);
    return !differs && (pattern.equals(text) || FilenameUtils.wildcardMatch(text, pattern));
  }
}
