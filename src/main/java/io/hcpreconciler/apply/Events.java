package io.hcpreconciler.apply;

import io.fabric8.kubernetes.api.model.EventBuilder;
import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.apply.verify.Goals;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.SafeText;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Leaves word on an object, where {@code kubectl describe} shows it. */
record Events(ApplyContext context, ClusterApi api, ClusterLease lease) {
  private static final int LONGEST_MESSAGE = 1000;

  void leave(RemedyAttempt attempt, String reason, boolean good, String message) {
    Finding finding = attempt.intake().finding();
    List<ObjectRef> objects =
        attempt.sent(Change.Purpose.REMEDY).stream()
            .flatMap(change -> Goals.objectsOf(finding, change.step()))
            .distinct()
            .toList();
    // The name makes a second Event, from a resumed run, a conflict.
    String suffix = Digest.of(attempt.intake().startedAt().toString(), reason).substring(0, 16);
    for (ObjectRef object : objects) {
      try {
        lease.hold();
        api.create(
            object.api(),
            about(api.get(object), suffix)
                .withReason(reason)
                .withType(good ? "Normal" : "Warning")
                .withMessage(
                    SafeText.clip(
                        "Run " + context.run() + ", " + finding.rule() + ": " + message,
                        LONGEST_MESSAGE))
                .build());
      } catch (ApiException | Refused e) {
        if (!(e instanceof ApiException refused && refused.status() == 409)) {
          context.note(api.id(), "left no Event on " + object.display() + ": " + e.getMessage());
        }
      }
    }
  }

  private EventBuilder about(Resource object, String suffix) {
    String now = context.now().truncatedTo(ChronoUnit.SECONDS).toString();
    return new EventBuilder()
        .withNewMetadata()
        // Where the kubelet puts those about its Node.
        .withNamespace(object.namespace().isEmpty() ? "default" : object.namespace())
        .withName(ClusterApi.FIELD_MANAGER + "." + Digest.of(object.uid(), suffix).substring(0, 16))
        .endMetadata()
        .withNewInvolvedObject()
        .withApiVersion(object.apiVersion())
        .withKind(object.kind())
        .withNamespace(object.namespace())
        .withName(object.name())
        .withUid(object.uid())
        .endInvolvedObject()
        .withNewSource(ClusterApi.FIELD_MANAGER, null)
        .withCount(1)
        .withFirstTimestamp(now)
        .withLastTimestamp(now);
  }
}
