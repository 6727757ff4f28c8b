package io.hcpreconciler.source.files.check;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Tells a slip of the pen from a word that is merely new to us. */
final class Spelling {
  private static final int LONG_WORD = 7;

  private Spelling() {}

  /** The known word that this one was meant to be; none if it is right, or like none of them. */
  static Optional<String> meant(String word, Collection<String> known) {
    return known.contains(word)
        ? Optional.empty()
        : known.stream().filter(each -> isNear(word, each)).findFirst();
  }

  /** Equal but for case, or but for one edit; for two in a long word. */
  static boolean isNear(String word, String right) {
    return isWithin(word.strip(), right, right.length() < LONG_WORD ? 1 : 2);
  }

  /** An edit drops, adds or changes a letter, or swaps two. */
  static boolean isWithin(String word, String right, int edits) {
    // Full-width letters, as an East Asian keyboard types them, become plain ones.
    return Math.abs(word.length() - right.length()) <= edits
        && new DamerauLevenshteinDistance(edits)
                .apply(
                    Normalizer.normalize(word, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT),
                    right.toLowerCase(Locale.ROOT))
            >= 0;
  }
}
