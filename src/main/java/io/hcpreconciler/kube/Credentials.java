package io.hcpreconciler.kube;

import java.util.function.Supplier;

/** Holds a credential, and fetches it again when a server rejects it. */
final class Credentials {
  private final Supplier<Credential> fetch;
  private volatile Credential current;

  Credentials(Supplier<Credential> fetch) {
    this.fetch = fetch;
    this.current = fetch.get();
  }

  Credential current() {
    return current;
  }

  /** Whether there is now another one to try. Threads rejected together fetch only once. */
  synchronized boolean replace(Credential rejected) {
    if (current.isSameAs(rejected)) {
      current = fetch.get();
    }
    return !current.isSameAs(rejected);
  }
}
