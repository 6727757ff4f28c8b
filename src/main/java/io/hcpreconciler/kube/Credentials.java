package io.hcpreconciler.kube;

import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;

/** Holds a credential, and fetches it again when a server rejects it. */
final class Credentials {
  private final Supplier<Credential> fetch;
  private final Set<String> tokens = new CopyOnWriteArraySet<>();
  private volatile Credential current;

  Credentials(Supplier<Credential> fetch) {
    this.fetch = fetch;
    this.current = fetched();
  }

  Credential current() {
    return current;
  }

  /** Whether there is now another one to try. Threads rejected together fetch only once. */
  synchronized boolean replace(Credential rejected) {
    if (current.isSameAs(rejected)) {
      current = fetched();
    }
    return !current.isSameAs(rejected);
  }

  /** A server's error may echo what it was sent, which may have been replaced since. */
  String redact(String text) {
    String safe = text;
    for (String token : tokens) {
      safe = token.isEmpty() ? safe : safe.replace(token, "[token]");
    }
    return safe;
  }

  private Credential fetched() {
    Credential credential = fetch.get();
    tokens.add(credential.token());
    return credential;
  }
}
