package io.hcpreconciler.harness;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The HyperShift objects of one {@link Hosted} cluster. */
record HostedManifests(
    String namespace,
    String name,
    String version,
    boolean highlyAvailable,
    Map<String, String> strategies,
    List<JsonNode> edits) {

  ObjectNode cluster() {
    ObjectNode cluster =
        Manifests.object(
            Kind.HOSTED_CLUSTER,
            namespace,
            name,
            """
        spec:
          release: {image: "%s"}
          platform: {type: Agent, agent: {agentNamespace: hardware}}
          controllerAvailabilityPolicy: %s
          infrastructureAvailabilityPolicy: HighlyAvailable
          dns: {baseDomain: example.com}
          pullSecret: {name: pull-secret}
        """
                .formatted(releaseImage(), highlyAvailable ? "HighlyAvailable" : "SingleReplica"));
    strategies.forEach(
        (service, type) ->
            cluster
                .withArray("/spec/services")
                .addObject()
                .put("service", service)
                .putObject("servicePublishingStrategy")
                .put("type", type));
    edits.forEach(edit -> Manifests.merge(cluster, edit));
    return cluster;
  }

  ObjectNode installedCluster(String secret) {
    ObjectNode cluster = cluster();
    return cluster.set("status", Manifests.merge(installedStatus(secret), cluster.path("status")));
  }

  ObjectNode readyNodePool() {
    ObjectNode pool = nodePool();
    pool.putObject("status")
        .put("replicas", 3)
        .put("version", version)
        .putArray("conditions")
        .add(Manifests.condition("Ready", true, "AsExpected", OpenShift.LONG_AGO));
    return pool;
  }

  private String releaseImage() {
    return "registry.invalid/ocp-release:" + version + "-x86_64";
  }

  ObjectNode nodePool() {
    ObjectNode pool =
        Manifests.object(
            Kind.NODE_POOL,
            namespace,
            name,
            "spec: {replicas: 3, management: {upgradeType: InPlace}}");
    JsonNode spec = cluster().get("spec");
    pool.withObject("/spec")
        .put("clusterName", name)
        .set("release", spec.get("release"))
        .putObject("platform")
        .set("type", spec.at("/platform/type"));
    return pool;
  }

  private ObjectNode installedStatus(String secret) {
    ObjectNode status =
        Manifests.parse(
            """
        kubeconfig: {name: "%1$s"}
        version:
          observedGeneration: 1
          desired: {version: "%2$s", image: "%3$s"}
          history:
          - {state: Completed, version: "%2$s", image: "%3$s", startedTime: %4$s, completionTime: %5$s}
        """
                .formatted(
                    secret,
                    version,
                    releaseImage(),
                    Manifests.ago(OpenShift.LONG_AGO.plusHours(1)),
                    Manifests.ago(OpenShift.LONG_AGO)));
    for (String type :
        List.of("Available", "EtcdAvailable", "KubeAPIServerAvailable", "Degraded")) {
      status
          .withArray("/conditions")
          .add(
              Manifests.condition(
                  type, !type.equals("Degraded"), "AsExpected", OpenShift.LONG_AGO));
    }
    return status;
  }
}
