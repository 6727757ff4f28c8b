package io.hcpreconciler.apply.action;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.objects.CertificateRequest;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.support.Shell;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Approves a node's own certificate request, at the version that the guard saw. */
record ApproveAction(Step.Approve step) implements Action {
  @Override
  public Optional<Refusal> guard(ClusterApi api, Resource target, Writes allowed) throws Refused {
    CertificateRequest request = new CertificateRequest(target);
    if (!new Step.Approve(request).equals(step)) {
      return Optional.of(Refusal.changed(step.object()));
    }
    Node node = new Node(api.get(node()));
    // By the time that a kubelet asks for its serving certificate, it reports again.
    return request
        .objection(node)
        .or(
            () ->
                Optional.of("is for a node that reports again")
                    .filter(any -> !step.serving() && !node.hasStoppedReporting()))
        .map(why -> Refusal.stale(step.object().display() + " " + why));
  }

  @Override
  public Function<KubernetesClient, ?> request(Change.Write write, Resource guarded, boolean dryRun)
      throws ApiException {
    ApiPath path =
        ApiPath.of(Kind.CERTIFICATE_REQUEST, "")
            .then(guarded.name())
            .then("approval")
            .with("fieldManager", ClusterApi.FIELD_MANAGER);
    String uri = (dryRun ? path.with("dryRun", "All") : path).encoded();
    // The object carries its UID and resourceVersion. fabric8's own approve has no dry run.
    String body = new CertificateRequest(guarded).approvedBy(ClusterApi.FIELD_MANAGER).toString();
    return client -> client.raw(uri, "PUT", body);
  }

  @Override
  public List<Change.Field> fields(JsonNode before, JsonNode after) {
    return List.of();
  }

  @Override
  public boolean awaitsFollowUp(List<Step> sent) {
    return sent.stream()
        .noneMatch(
            each ->
                each instanceof Step.Approve other
                    && other.serving()
                    && other.node().equals(step.node()));
  }

  /** The newest that the kubelet has made since it asked for its client certificate. */
  @Override
  public Optional<Step> followUp(ClusterApi api) throws Refused {
    List<Resource> all = api.list(step.object().api(), Kind.CERTIFICATE_REQUEST, "", Map.of());
    Optional<Instant> asked =
        all.stream()
            .filter(each -> each.uid().equals(step.uid()))
            .findFirst()
            .flatMap(Resource::created);
    Optional<Node> node = api.find(node()).map(Node::new);
    return asked
        .flatMap(
            since ->
                node.flatMap(
                    its ->
                        CertificateRequest.newest(
                            all.stream()
                                .filter(
                                    each ->
                                        each.created()
                                            .filter(time -> !time.isBefore(since))
                                            .isPresent())
                                .map(CertificateRequest::new)
                                .filter(
                                    each -> each.isForServing() && each.objection(its).isEmpty()))))
        .map(Step.Approve::new);
  }

  @Override
  public Change.State fate(Change.Write write, Optional<Resource> sameObject) {
    return sameObject
        .map(CertificateRequest::new)
        .map(
            request ->
                request.isApprovedBy(ClusterApi.FIELD_MANAGER)
                    ? Change.State.MADE
                    : Change.State.NOT_MADE)
        .orElse(Change.State.UNKNOWN);
  }

  @Override
  public ObjectRef watched(Finding finding) {
    return node();
  }

  @Override
  public Duration patience() {
    return Duration.ofMinutes(5);
  }

  @Override
  public Optional<Step> stillDue(List<Step> proposed) {
    return Optional.<Step>of(step).filter(proposed::contains);
  }

  @Override
  public boolean standsAlone() {
    return true;
  }

  @Override
  public String pastTense() {
    return "approved";
  }

  @Override
  public String byHand() {
    return "kubectl certificate approve " + Shell.quote(step.object().name());
  }

  private ObjectRef node() {
    return Kind.NODE.ref(step.object().api(), "", step.node());
  }
}
