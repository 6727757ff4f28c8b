package io.hcpreconciler.source.live;

import io.hcpreconciler.config.WaitLimit;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Begins work again for as long as the management API is away, and the time lasts. */
public record ApiWait(LiveSource source, WaitLimit limit, Consumer<String> notes) {
  /** A server that has only just started can refuse a login before it has loaded its roles. */
  private static final int REFUSALS_AT_START = 3;

  public <T> T until(Supplier<T> work) {
    boolean wasAway = false;
    int refusals = 0;
    while (true) {
      try {
        source.inventory();
        return work.get();
      } catch (RunFailure e) {
        if (!(e.getCause() instanceof ApiException) || limit.hasPassed()) {
          throw e;
        } else if (!wasAway) {
          notes.accept("waiting for the management API: " + e.getCause().getMessage());
        }
        wasAway = true;
      } catch (BadInput e) {
        if (!(e.getCause() instanceof ApiException) || !wasAway || ++refusals > REFUSALS_AT_START) {
          throw e;
        }
      }
      limit.pause();
      source.forget();
    }
  }
}
