package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.report.ReportSchemaTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The healthy example on 4.17.14, with all that an upgrade reads, and what is said of it. */
final class Upgradable {
  static final String IMAGE = "quay.io/openshift-release-dev/ocp-release:%s-multi";
  static final String NEXT = "--upgrade 4.18.3";
  static final String POOL_LABEL = "hypershift.openshift.io/nodePool";

  private static final String OWN = "healthy/hostedcluster.yaml";
  private static final String GUEST = "healthy/guest/more.yaml";
  private static final String MANAGEMENT = "management/more.yaml";

  private final Map<String, List<ObjectNode>> files = new TreeMap<>();
  private final List<ObjectNode> manifests = new ArrayList<>();
  private final InProcess command = new InProcess();

  Upgradable() {
    for (String file :
        List.of(
            OWN,
            "healthy/control-plane.yaml",
            "healthy/guest/ingress.yaml",
            "healthy/guest/nodes.yaml",
            "healthy/guest/operators.yaml",
            "management/nodes.yaml",
            "management/infrastructure.yaml")) {
      Manifests.parseAll(read(Path.of("examples/fleet", file)))
          .forEach(each -> add(file, (ObjectNode) each));
    }
    Stream.of("worker-1", "worker-2", "worker-3")
        .forEach(
            node ->
                edit(Kind.NODE, node, "metadata: {labels: {%s: healthy}}".formatted(POOL_LABEL)));
    management(
        Manifests.object(
            Kind.CONFIG_MAP,
            "hypershift",
            "supported-versions",
            "data: {supported-versions: '{\"versions\": [\"4.19\", \"4.18\", \"4.17\", \"4.16\", \"4.15\", \"4.14\"]}'}"));
    management(definition(Kind.HOSTED_CLUSTER, "{}"));
    management(definition(Kind.NODE_POOL, "{}"));
    guest(
        Manifests.object(
            Kind.DISRUPTION_BUDGET,
            "openshift-ingress",
            "idle",
            "{spec: {selector: {matchLabels: {app: idle}}, maxUnavailable: 1}, status: {currentHealthy: 0, desiredHealthy: 0}}"));
    guest(requests("pods.v1", "{}"));
    cluster(
        "status: {conditions: [{type: Available, status: 'True'}, {type: ClusterVersionUpgradeable, status: 'True'}]}");
  }

  static ObjectNode definition(Kind kind, String spec) {
    return Manifests.object(
        Kind.CRD,
        "",
        kind.name().toLowerCase(Locale.ROOT) + "s.hypershift.openshift.io",
        "spec: {versions: [{name: v1beta1, schema: {openAPIV3Schema: {properties: {spec: %s}}}}]}"
            .formatted(spec));
  }

  static ObjectNode requests(String api, String status) {
    return Manifests.object(
        new Kind("apiserver.openshift.io/v1", "APIRequestCount"), "", api, "status: " + status);
  }

  static String release(String version) {
    return "spec: {release: {image: '%s'}}".formatted(IMAGE.formatted(version));
  }

  Upgradable management(ObjectNode object) {
    return add(MANAGEMENT, object);
  }

  Upgradable guest(ObjectNode object) {
    return add(GUEST, object);
  }

  Upgradable cluster(String yaml) {
    return edit(Kind.HOSTED_CLUSTER, "healthy", yaml);
  }

  Upgradable pool(String yaml) {
    return edit(Kind.NODE_POOL, "healthy", yaml);
  }

  Upgradable edit(Kind kind, String name, String yaml) {
    Manifests.merge(find(kind, name), Manifests.parse(yaml));
    return this;
  }

  Upgradable without(Kind kind) {
    files.values().forEach(objects -> objects.removeIf(each -> Kind.of(each).equals(kind)));
    return this;
  }

  Upgradable withoutFile(String name) {
    files.remove(name);
    return this;
  }

  /** Puts the object in the pull request, as Git would hold it, with this YAML merged in. */
  Upgradable changing(Kind kind, String name, String yaml) {
    return proposing(
        Manifests.merge(find(kind, name).deepCopy().without("status"), Manifests.parse(yaml)));
  }

  Upgradable changingCluster(String yaml) {
    return changing(Kind.HOSTED_CLUSTER, "healthy", yaml);
  }

  Upgradable changingPool(String yaml) {
    return changing(Kind.NODE_POOL, "healthy", yaml);
  }

  Upgradable proposing(ObjectNode manifest) {
    manifests.add(manifest);
    return this;
  }

  InProcess command() {
    return command;
  }

  /** With no arguments, {@code --change}. */
  Result simulate(String arguments) {
    Path fleet = command.folder().resolve("fleet");
    Path change = command.folder().resolve("git/healthy");
    files.forEach((name, objects) -> write(fleet.resolve(name), objects));
    Map<Boolean, List<ObjectNode>> inGuest =
        manifests.stream()
            .collect(
                Collectors.partitioningBy(each -> Kind.of(each).equals(Kind.INGRESS_CONTROLLER)));
    write(change.resolve("cluster.yaml"), inGuest.get(false));
    write(change.resolve("guest/ingress.yaml"), inGuest.get(true));
    String all =
        "simulate --from %s %s %s"
            .formatted(fleet, manifests.isEmpty() ? "" : "--change " + change, arguments);
    return command.run(all.strip().split(" +", -1));
  }

  /**
   * A row of a table: the verdict, and then each finding and each reason that a rule is unchecked.
   */
  DynamicTest row(String name, String arguments, String said) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          Result result = simulate(arguments + " -o json");
          JsonNode report = result.json();
          String verdict = report.at("/simulation/verdict").asString();
          List<String> lines =
              new ArrayList<>(
                  List.of(report.at("/simulation/upgrades/0/verdict").asString(verdict)));
          for (JsonNode cluster : report.path("clusters")) {
            cluster
                .path("findings")
                .forEach(
                    each ->
                        lines.add(
                            "%s %s: %s"
                                .formatted(
                                    each.path("severity").asString(),
                                    each.path("rule").asString().replace("maintenance/", ""),
                                    each.path("message").asString())));
            cluster
                .path("unchecked")
                .valueStream()
                .map(each -> "? " + each.path("reason").asString())
                .distinct()
                .forEach(lines::add);
          }
          assertThat(String.join("; ", lines)).matches(said);
          assertThat(ReportSchemaTest.strictViolations(report)).isEmpty();
          result.expectExit(Map.of("safe", 0, "unsafe", 1, "unknown", 3).get(verdict));
        });
  }

  private ObjectNode find(Kind kind, String name) {
    return files.values().stream()
        .flatMap(List::stream)
        .filter(each -> Kind.of(each).equals(kind) && Manifests.name(each).equals(name))
        .findFirst()
        .orElseThrow();
  }

  Upgradable add(String file, ObjectNode object) {
    files
        .computeIfAbsent(file, any -> new ArrayList<>())
        .removeIf(
            each ->
                Kind.of(each).equals(Kind.of(object))
                    && Manifests.name(each).equals(Manifests.name(object)));
    files.get(file).add(object);
    return this;
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(Path file, List<ObjectNode> objects) {
    try {
      if (!objects.isEmpty()) {
        Files.createDirectories(file.getParent());
        Files.writeString(
            file,
            objects.stream()
                .map(YAMLMapper.shared()::writeValueAsString)
                .collect(Collectors.joining()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
