package io.hcpreconciler.objects;

import com.google.common.math.LongMath;
import io.hcpreconciler.support.Json;
import java.math.RoundingMode;
import java.util.Optional;

/** The numbers of a Deployment's or a NodePool's rolling update. */
final class RollingUpdate {
  private RollingUpdate() {}

  /** A number, or a percentage of {@code all}. */
  static Optional<Integer> count(Resource owner, String field, int all, RoundingMode rounding) {
    String text = Json.text(owner.json(), field);
    if (text.matches("\\d{1,4}%")) {
      return Optional.of(
          (int) LongMath.divide(Long.parseLong(text.replace("%", "")) * all, 100, rounding));
    }
    return text.matches("\\d{1,9}") ? Optional.of(Integer.parseInt(text)) : Optional.empty();
  }
}
