package io.hcpreconciler.rules;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationListener;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Stops one evaluation that does too much. It counts steps and the size of what they make rather
 * than time, so that the verdict is the same on every machine.
 */
final class CelBudget implements CelEvaluationListener {
  static final String SPENT = "it went over the cost limit";

  private static final int CHARS_PER_STEP = 16;

  private long left = 1_000_000;

  boolean isSpent() {
    return left < 0;
  }

  @Override
  public void callback(CelExpr step, Object result) {
    // A literal can hold one value twice, so its true size can double at each step.
    boolean literal =
        step.getKind() == CelExpr.ExprKind.Kind.LIST || step.getKind() == CelExpr.ExprKind.Kind.MAP;
    charge(result, literal);
    if (isSpent()) {
      throw new IllegalStateException(SPENT);
    }
  }

  private void charge(@Nullable Object value, boolean deep) {
    left--;
    if (value instanceof String text) {
      left -= text.length() / CHARS_PER_STEP;
    } else if (value instanceof CelByteString bytes) {
      left -= bytes.size() / CHARS_PER_STEP;
    } else if (value instanceof Optional<?> optional) {
      charge(optional.orElse(null), deep);
    } else if (value instanceof Map<?, ?> map && deep) {
      charge(map.values(), true);
    } else if (value instanceof Collection<?> items) {
      left -= items.size();
      for (Iterator<?> each = items.iterator(); deep && each.hasNext() && !isSpent(); ) {
        charge(each.next(), true);
      }
    }
  }
}
