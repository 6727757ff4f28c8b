package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.CLOCK;
import static io.hcpreconciler.source.files.Tree.WORKER;
import static io.hcpreconciler.source.files.Tree.held;
import static io.hcpreconciler.source.files.Tree.hosted;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.ingress;
import static io.hcpreconciler.source.files.Tree.list;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.node;
import static io.hcpreconciler.source.files.Tree.object;
import static io.hcpreconciler.source.files.Tree.pod;
import static io.hcpreconciler.source.files.Tree.pool;
import static io.hcpreconciler.source.files.Tree.source;
import static io.hcpreconciler.source.files.Tree.unread;
import static io.hcpreconciler.source.files.Tree.workers;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DumpsTest {
  private static final String NODES = "cluster-scoped-resources/core/nodes/";
  private static final String CLUSTERS = "namespaces/ns/hypershift.openshift.io/";
  private static final String GARBAGE = "Error from server: {\n\t";

  @TempDir Path folder;

  /** A file for each object, as `hypershift dump cluster --dump-guest-cluster` leaves it. */
  static Tree hypershiftDump() {
    String guest = "dump/hostedcluster-a.b/";
    return new Tree()
        .with("dump/" + CLUSTERS + "hostedclusters/a.b.yaml", hosted("ns", "a.b"))
        .with("dump/" + CLUSTERS + "nodepools/p.yaml", pool("ns", "p", "a.b"))
        .with("dump/" + NODES + "host-1.yaml", node("host-1", WORKER))
        .with("dump/" + NODES + "host-2.yaml", node("host-2", WORKER))
        .with(
            "dump/namespaces/ns-a-b/core/pods/etcd-0.yaml",
            pod("ns-a-b", "etcd-0", "host-1", "Running"))
        .with("dump/namespaces/ns-a-b/core/pods/logs/etcd-0-etcd.log", GARBAGE)
        .with(
            "dump/namespaces/ns-a-b/core/events/w.yaml",
            object(Kind.EVENT, "ns-a-b", "w", "type: Warning\n"))
        .with(
            "dump/namespaces/ns-a-b/core/events/n.yaml",
            object(
                Kind.EVENT,
                "ns-a-b",
                "normal",
                "type: Normal\nlastTimestamp: 2026-01-05T03:00:00Z\n"))
        .with(
            "dump/namespaces/hypershift/core/configmaps/v.yaml",
            object(Kind.CONFIG_MAP, "hypershift", "supported-versions", ""))
        .with("dump/hypershift-dump.tar.gz", GARBAGE)
        .with(guest + NODES + "w.yaml", node("w", WORKER))
        .with(
            guest + "namespaces/openshift-ingress-operator/core/pods/o.yaml",
            pod("openshift-ingress-operator", "o", "w", "Running"))
        .with(guest + "namespaces/openshift-ingress-operator/core/services.yaml", list());
  }

  /** Lists, as `oc adm must-gather` leaves them, among its other output. */
  private static Tree mustGather(String root) {
    String routers = root + "namespaces/openshift-ingress/";
    return new Tree()
        .with(root + NODES + "a.yaml", node("a", WORKER))
        .with(root + NODES + "b.yaml", node("b", WORKER))
        .with(
            root + "cluster-scoped-resources/config.openshift.io/infrastructures.yaml",
            list(
                object(
                    Kind.INFRASTRUCTURE,
                    "",
                    "cluster",
                    "  uid: u-1\nstatus: {infrastructureName: prod-x7}\n")))
        .with(
            root
                + "namespaces/openshift-ingress-operator/operator.openshift.io/ingresscontrollers/default.yaml",
            ingress("default"))
        .with(routers + "core/pods.yaml", list(pod("openshift-ingress", "r", "a", "Running")))
        .with(routers + "pods/gone/gone.yaml", pod("openshift-ingress", "gone", "a", "Pending"))
        .with(routers + "pods/r/r.yaml", pod("openshift-ingress", "r", "", "Pending"))
        .with(routers + "pods/r/router/router/logs/current.log", GARBAGE)
        .with(routers + "core/secrets.yaml", GARBAGE)
        .with(routers + "core/configmaps.yaml", GARBAGE)
        .with(routers + "image.openshift.io/imagestreams.yaml", GARBAGE)
        .with(root + "etcd_info/endpoint_health.json", GARBAGE)
        .with(root + "monitoring/prometheus/rules.json", "")
        .with(root + "static-pods/node.yaml", workers("stray"))
        .with(root + "timestamp", GARBAGE);
  }

  @Test
  void aHypershiftDumpGivesTheClusterItsGuestAndTheManagementCluster() {
    FileSource source = hypershiftDump().readFrom(folder);

    Cluster cluster = load(source, "ns/a.b");
    assertThat(ids(source)).containsExactly("cluster", "ns/a.b");
    assertThat(unread(source)).isEmpty();
    assertThat(cluster.now()).isEqualTo("2026-01-05T03:00:00Z");
    Map.of(
            Input.NODE_POOLS, "[p]",
            Input.MANAGEMENT_NODES, "[host-1, host-2]",
            Input.OPERATOR_VERSIONS, "[supported-versions]",
            Input.CONTROL_PLANE_PODS, "[etcd-0]",
            Input.CONTROL_PLANE_EVENTS, "[w]",
            Input.CONTROL_PLANE_DEPLOYMENTS, "[]",
            Input.NODES, "[w]",
            Input.INGRESS_CONTROLLERS, "absent",
            Input.ROUTER_PODS, "absent")
        .forEach(
            (input, names) -> assertThat(held(cluster, input)).as("%s", input).isEqualTo(names));
    assertThat(cluster.all(Input.NODES, Resource::api)).containsOnly(Api.GUEST);
    assertThat(cluster.all(Input.MANAGEMENT_NODES, Resource::api)).containsOnly(Api.MANAGEMENT);
    assertThat(load(source, "cluster").all(Input.NODES, Resource::api))
        .containsExactly(Api.SELF, Api.SELF);
  }

  @Test
  void aMustGatherIsOneClusterAndItsOddFilesAreNoFault() {
    FileSource source = mustGather("must-gather.local.1/quay-io-sha256-0/").readFrom(folder);

    Cluster cluster = load(source, "prod-x7");
    assertThat(ids(source)).containsExactly("prod-x7");
    assertThat(unread(source)).isEmpty();
    assertThat(cluster.uid()).isEqualTo("u-1");
    assertThat(held(cluster, Input.NODES)).isEqualTo("[a, b]");
    assertThat(held(cluster, Input.ROUTER_PODS)).isEqualTo("[r]");
    assertThat(cluster.reading(Input.PODS)).isEqualTo(new Reading.Skipped());
  }

  @Test
  void anInsightsArchiveTellsKindsByItsPaths() {
    String stored =
        "{\"metadata\": {\"name\": \"%s\", \"resourceVersion\": \"7\"}, \"status\": {\"conditions\": []}}";
    FileSource source =
        new Tree()
            .with("in/config/node/a.json", stored.formatted("a"))
            .with("in/config/node/b.json", stored.formatted("b"))
            .with("in/config/version.json", stored.formatted("version"))
            .with("in/config/ingress.json", "{\"metadata\": {\"name\": \"of another program\"}}")
            .readFrom(folder);
    Cluster cluster = load(source, "cluster");

    assertThat(held(cluster, Input.NODES)).isEqualTo("[a, b]");
    assertThat(held(cluster, Input.CLUSTER_VERSION)).isEqualTo("[version]");
    assertThat(held(cluster, Input.INGRESS_CONFIG)).isEqualTo("absent");
  }

  @Test
  void namesakesAreToldApartByTheSameFoldersHoweverThePathIsGiven() {
    mustGather("monday/gather/").writeTo(folder);
    mustGather("friday/gather/").writeTo(folder);
    Path relative = Path.of("").toAbsolutePath().relativize(folder);

    assertThat(ids(source(folder)))
        .containsExactly("prod-x7#friday/gather", "prod-x7#monday/gather")
        .isEqualTo(ids(source(relative.resolve("monday"), relative.resolve("friday/gather"))));
  }

  @Test
  void eachDumpHasItsOwnNow() {
    hypershiftDump().writeTo(folder);

    assertThat(load(mustGather("other/").readFrom(folder), "prod-x7").now()).isEqualTo(CLOCK);
  }

  @Test
  void aDamagedOrEmptyFileFailsItsWholeList() {
    for (String damage : List.of(GARBAGE, "")) {
      FileSource source = mustGather("").with(NODES + "c.yaml", damage).readFrom(folder);

      assertThat(held(load(source, "prod-x7"), Input.NODES)).isEqualTo("failed");
      assertThat(unread(source)).singleElement().asString().contains("c.yaml");
    }
  }

  @Test
  void whatWasExcludedOrNotGivenIsNeitherEmptyNorWhole() {
    Cluster narrowed =
        load(hypershiftDump().readFrom(folder, "host-2.yaml", "nodepools", "*.log"), "ns/a.b");
    Cluster oneFile =
        load(source(folder.resolve("dump/" + CLUSTERS + "hostedclusters/a.b.yaml")), "ns/a.b");

    assertThat(held(narrowed, Input.MANAGEMENT_NODES)).isEqualTo("absent");
    assertThat(held(narrowed, Input.NODE_POOLS)).isEqualTo("absent");
    assertThat(held(narrowed, Input.CONTROL_PLANE_PODS)).isEqualTo("[etcd-0]");
    assertThat(held(oneFile, Input.NODE_POOLS)).isEqualTo("absent");
  }

  @Test
  void aGuestFolderByItselfIsAStandaloneCluster() {
    FileSource source = source(hypershiftDump().writeTo(folder).resolve("dump/hostedcluster-a.b"));

    assertThat(load(source, "cluster").all(Input.NODES, Resource::api)).containsExactly(Api.SELF);
  }

  @Test
  void aGuestFolderThatFitsTwoClustersGoesToNeither() {
    FileSource source =
        hypershiftDump()
            .with(
                "dump/namespaces/m/hypershift.openshift.io/hostedclusters/a.b.yaml",
                hosted("m", "a.b"))
            .readFrom(folder);

    assertThat(held(load(source, "ns/a.b"), Input.NODES)).isEqualTo("absent");
    assertThat(held(load(source, "m/a.b"), Input.NODES)).isEqualTo("absent");
  }

  @Test
  void onlyAWholeListShowsThatANodePoolsClusterIsMissing() {
    Tree tree =
        hypershiftDump().with("dump/" + CLUSTERS + "nodepools/q.yaml", pool("ns", "q", "gone"));
    assertThat(held(load(tree.readFrom(folder), "ns/gone"), Input.HOSTED_CLUSTER))
        .isEqualTo("absent");

    tree.with("dump/" + CLUSTERS + "hostedclusters.yaml", list(hosted("ns", "a.b")));
    assertThat(held(load(tree.readFrom(folder), "ns/gone"), Input.HOSTED_CLUSTER)).isEqualTo("[]");
  }

  @Test
  void aManifestFindsItsControlPlaneInAnInspectFolder() {
    FileSource source =
        new Tree()
            .with("a.yaml", hosted("ns", "a"))
            .with(
                "inspect.local.1/namespaces/ns-a/core/pods.yaml",
                list(pod("ns-a", "etcd-0", "h", "Running")))
            .readFrom(folder);

    assertThat(held(load(source, "ns/a"), Input.CONTROL_PLANE_PODS)).isEqualTo("[etcd-0]");
  }

  @Test
  void anInstalledClusterWhoseNamespaceHasNoPodsIsIncomplete() {
    String installed =
        hosted("ns", "a") + "status:\n  conditions: [{type: Available, status: 'True'}]\n";
    FileSource source =
        new Tree()
            .with(CLUSTERS + "hostedclusters.yaml", list(installed))
            .with("namespaces/ns-a/core/services.yaml", list())
            .readFrom(folder);

    assertThat(held(load(source, "ns/a"), Input.CONTROL_PLANE_PODS)).isEqualTo("failed");
  }
}
