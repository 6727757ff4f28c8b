package io.hcpreconciler.source.live;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.RunFailure;
import java.util.EnumMap;
import java.util.Map;

/** Reads from one management cluster, and decides which failures end the run. */
final class Management {
  private final ApiClient client;
  private final Lister lister;
  private final LiveSettings settings;
  private final Map<Input, Reading> shared = new EnumMap<>(Input.class);

  Management(ApiClient client, LiveSettings settings) {
    this.client = client;
    this.lister = new Lister(client, Api.MANAGEMENT);
    this.settings = settings;
  }

  ApiClient client() {
    return client;
  }

  Lister lister() {
    return lister;
  }

  Deadline deadline() {
    return Deadline.in(settings.requestTimeout());
  }

  /** A read that can fail. */
  interface Attempt {
    Reading get() throws ApiException;
  }

  Reading read(Input input, String namespace) {
    return attempt(input.description(), () -> lister.read(input, namespace, deadline()));
  }

  /** What every hosted cluster needs alike is read once in a run. */
  synchronized Reading shared(Input input) {
    return shared.computeIfAbsent(input, key -> read(key, ""));
  }

  /** One refused list makes one cluster incomplete. A lost server or login would spoil them all. */
  Reading attempt(String what, Attempt attempt) {
    try {
      return attempt.get();
    } catch (ApiException e) {
      return failed(what, e);
    }
  }

  Reading.Failed failed(String what, ApiException e) {
    if (e.status() == 401) {
      throw new RunFailure(
          client.server() + " no longer accepts our credentials; log in and run again to resume",
          e);
    } else if (e.failure() == ApiException.Failure.UNREACHABLE
        || e.failure() == ApiException.Failure.UNTRUSTED) {
      throw new RunFailure(
          "lost " + client.server() + ": " + e.getMessage() + "; run again to resume", e);
    }
    return new Reading.Failed("cannot read " + what + ": " + e.getMessage());
  }
}
