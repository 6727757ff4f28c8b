package io.hcpreconciler.source.files;

import static io.hcpreconciler.source.files.Tree.WORKER;
import static io.hcpreconciler.source.files.Tree.held;
import static io.hcpreconciler.source.files.Tree.hosted;
import static io.hcpreconciler.source.files.Tree.ids;
import static io.hcpreconciler.source.files.Tree.ingress;
import static io.hcpreconciler.source.files.Tree.list;
import static io.hcpreconciler.source.files.Tree.load;
import static io.hcpreconciler.source.files.Tree.node;
import static io.hcpreconciler.source.files.Tree.object;
import static io.hcpreconciler.source.files.Tree.piped;
import static io.hcpreconciler.source.files.Tree.pod;
import static io.hcpreconciler.source.files.Tree.workers;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Input;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LooseLayoutTest {
  private static final String MASTER = "node-role.kubernetes.io/master";
  private static final String POOLED = "hypershift.openshift.io/nodePool";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"a/", "a/guest/", "a/guest/ingress/", "hostedcluster-a/"})
  void guestObjectsBelongToTheHostedClusterAroundThem(String where) {
    FileSource source =
        new Tree()
            .with("a/cluster.yaml", hosted("ns", "a"))
            .with("b/cluster.yaml", hosted("ns", "b"))
            .with(where + "guest.yaml", ingress("default"), workers("w"))
            .readFrom(folder);

    assertThat(ids(source)).containsExactly("ns/a", "ns/b");
    assertThat(load(source, "ns/a").all(Input.NODES, Resource::api)).containsExactly(Api.GUEST);
    assertThat(held(load(source, "ns/a"), Input.MANAGEMENT_NODES)).isEqualTo("absent");
    assertThat(held(load(source, "ns/b"), Input.NODES)).isEqualTo("absent");
  }

  @Test
  void filesThatEachHoldAClusterKeepTheirGuestsApart() {
    FileSource source =
        new Tree()
            .with("a.yaml", hosted("ns", "a"), ingress("default"), workers("wa"))
            .with("b.yaml", hosted("ns", "b"), ingress("default"), workers("wb"))
            .readFrom(folder);

    assertThat(held(load(source, "ns/a"), Input.NODES)).isEqualTo("[wa]");
    assertThat(held(load(source, "ns/b"), Input.NODES)).isEqualTo("[wb]");
  }

  @Test
  void nodesBesideAHostedClusterAreToldApartByTheirLabels() {
    FileSource source =
        piped(
            hosted("ns", "a"),
            list(node("m", MASTER), node("host", WORKER)),
            list(node("w", POOLED)));

    assertThat(held(load(source, "ns/a"), Input.MANAGEMENT_NODES)).isEqualTo("[host, m]");
    assertThat(held(load(source, "ns/a"), Input.NODES)).isEqualTo("[w]");
  }

  @Test
  void nodesThatRunNoneOfTheControlPlaneAreNotItsManagementCluster() {
    String pods = list(pod("ns-a", "etcd-0", "host", "Running"));

    assertThat(
            held(
                load(piped(hosted("ns", "a"), pods, workers("host")), "ns/a"),
                Input.MANAGEMENT_NODES))
        .isEqualTo("[host]");
    assertThat(
            held(
                load(piped(hosted("ns", "a"), pods, workers("other")), "ns/a"),
                Input.MANAGEMENT_NODES))
        .isEqualTo("absent");
  }

  @Test
  void foldersAreOneClusterUnlessTheyRepeatAKind() {
    Tree tree =
        new Tree()
            .with("east/nodes/all.yaml", workers("e"))
            .with("east/ingress/default.yaml", ingress("default"));
    assertThat(ids(tree.readFrom(folder))).containsExactly("cluster");

    FileSource source =
        tree.with("west/all.yaml", ingress("default"), workers("w")).readFrom(folder);

    assertThat(ids(source)).containsExactly("cluster#east", "cluster#west");
    assertThat(held(load(source, "cluster#east"), Input.NODES)).isEqualTo("[e]");
    assertThat(held(load(source, "cluster#east"), Input.INGRESS_CONTROLLERS))
        .isEqualTo("[default]");
  }

  @Test
  void aLoneNodeFileIsNotTheWholeListButSeveralAre() {
    Tree tree =
        new Tree().with("ingress.yaml", ingress("default")).with("a.yaml", node("a", WORKER));
    assertThat(held(load(tree.readFrom(folder), "cluster"), Input.NODES)).isEqualTo("absent");

    tree.with("b.yaml", node("b", WORKER));
    assertThat(held(load(tree.readFrom(folder), "cluster"), Input.NODES)).isEqualTo("[a, b]");

    tree.with("c.yaml", node("c", WORKER) + "a: [");
    assertThat(held(load(tree.readFrom(folder), "cluster"), Input.NODES)).isEqualTo("absent");
  }

  @Test
  void aLonePodFileIsNotTheControlPlane() {
    Tree tree =
        new Tree()
            .with("a.yaml", hosted("ns", "a"))
            .with("pod.yaml", pod("ns-a", "etcd-0", "host", "Running"));

    assertThat(held(load(tree.readFrom(folder), "ns/a"), Input.CONTROL_PLANE_PODS))
        .isEqualTo("absent");
  }

  @Test
  void stubsThatOnlyLabelNodesAreNotTheNodes() {
    String stub = "  labels: {zone: a}\n";
    FileSource source =
        piped(
            ingress("default"), object(Kind.NODE, "", "a", stub), object(Kind.NODE, "", "b", stub));

    assertThat(held(load(source, "cluster"), Input.NODES)).isEqualTo("absent");
  }

  @Test
  void unfinishedPodsAreSuppliedOnlyForAnUnscheduledRouter() {
    String others = list(pod("app", "web", "w", "Running"), pod("app", "job", "w", "Succeeded"));

    assertThat(
            held(
                load(piped(others, list(pod("openshift-ingress", "r", "w", "Running"))), "cluster"),
                Input.PODS))
        .isEqualTo("absent");
    assertThat(
            held(
                load(piped(others, list(pod("openshift-ingress", "r", "", "Pending"))), "cluster"),
                Input.PODS))
        .isEqualTo("[web, r]");
  }
}
