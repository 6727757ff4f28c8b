package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Json;
import java.time.temporal.ChronoUnit;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Leaves word on an object, where {@code kubectl describe} shows it. */
record Events(ApplyContext context, ClusterApi api, ClusterLease lease) {
  private static final int LONGEST_MESSAGE = 1000;

  /** On each patched object. An evicted pod is gone, so its workload gets the Event. */
  void leave(RemedyAttempt treatment, String reason, boolean good, String message) {
    Finding finding = treatment.intake().finding();
    List<ObjectRef> objects =
        treatment.sent(Change.Purpose.REMEDY).stream()
            .map(
                change ->
                    change.step() instanceof Step.Evict ? finding.object() : change.step().object())
            .distinct()
            .toList();
    // The name makes a second Event, from a resumed run, a conflict.
    String suffix = Digest.of(treatment.intake().startedAt().toString(), reason).substring(0, 16);
    for (ObjectRef object : objects) {
      try {
        lease.hold();
        ObjectNode event =
            event(
                    api.get(object),
                    suffix,
                    "Run " + context.run() + ", " + finding.rule() + ": " + message)
                .put("reason", reason)
                .put("type", good ? "Normal" : "Warning");
        api.send(
            object.api(), "POST", ApiPath.of(Kind.EVENT, ClusterApi.namespaceOf(object)), event);
      } catch (ApiException | Refused e) {
        if (!(e instanceof ApiException refused && refused.status() == 409)) {
          context.note(api.id(), "left no Event on " + object.display() + ": " + e.getMessage());
        }
      }
    }
  }

  private ObjectNode event(Resource object, String suffix, String message) {
    String now = context.now().truncatedTo(ChronoUnit.SECONDS).toString();
    ObjectNode event = Json.object().put("apiVersion", "v1").put("kind", "Event");
    event
        .putObject("metadata")
        .put(
            "name",
            ClusterApi.FIELD_MANAGER + "." + Digest.of(object.uid(), suffix).substring(0, 16));
    event
        .putObject("involvedObject")
        .put("apiVersion", object.apiVersion())
        .put("kind", object.kind())
        .put("namespace", object.namespace())
        .put("name", object.name())
        .put("uid", object.uid());
    event.putObject("source").put("component", ClusterApi.FIELD_MANAGER);
    return event
        .put("message", message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)))
        .put("count", 1)
        .put("firstTimestamp", now)
        .put("lastTimestamp", now);
  }
}
