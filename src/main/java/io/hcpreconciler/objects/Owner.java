package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The tool that would put an object back as its source has it, as exactly as its marks say.
 *
 * @param kind of the tool's own object that names the source, such as Application
 */
public record Owner(
    String tool, @Nullable String kind, @Nullable String namespace, @Nullable String name) {
  private static final String INSTANCE = "app.kubernetes.io/instance";

  private enum Tool {
    ARGO_CD("Argo CD", "argocd-controller", "argocd-application-controller"),
    FLUX("Flux", "kustomize-controller", "helm-controller"),
    // A policy leaves no mark but its controller's name.
    ACM("ACM", "config-policy-controller", "work-agent"),
    HIVE("Hive"),
    ARO_HCP("ARO HCP", "aro-hcp-kube-applier");

    private final String title;

    /** How the names of the field managers that it writes as begin. */
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> managers;

    Tool(String title, String... managers) {
      this.title = title;
      this.managers = List.of(managers);
    }

    static Optional<Tool> writingAs(String manager) {
      return Arrays.stream(values())
          .filter(tool -> tool.managers.stream().anyMatch(manager::startsWith))
          .findFirst();
    }

    Owner unnamed() {
      return new Owner(title, null, null, null);
    }

    Owner through(String kind, String namespace, String name) {
      return name.isEmpty()
          ? unnamed()
          : new Owner(title, kind, namespace.isEmpty() ? null : namespace, name);
    }

    /** For a mark that is a name, with or without a namespace before it. */
    Owner through(String kind, String qualified, char separator) {
      int at = qualified.indexOf(separator);
      return through(kind, qualified.substring(0, Math.max(0, at)), qualified.substring(at + 1));
    }
  }

  public static Optional<Owner> of(Resource object) {
    List<Tool> writers =
        managersIn(object.json()).stream().flatMap(each -> Tool.writingAs(each).stream()).toList();
    // Argo CD before 3.0 tracks by this label. Helm sets it too, but then says so.
    Optional<Owner> byInstance =
        mark(object, INSTANCE)
            .filter(
                app ->
                    writers.contains(Tool.ARGO_CD)
                        || (writers.isEmpty()
                            && mark(object, "app.kubernetes.io/managed-by").isEmpty()))
            .map(Owner::application);
    return Stream.of(
            // argo-cd's util/argo/resource_tracking.go: APP:GROUP/KIND:NAMESPACE/NAME.
            mark(object, "argocd.argoproj.io/tracking-id")
                .map(id -> application(id.split(":", 2)[0])),
            // The usual application.instanceLabelKey.
            mark(object, "argocd.argoproj.io/instance").map(Owner::application),
            flux(object, "helm", "HelmRelease"),
            flux(object, "kustomize", "Kustomization"),
            mark(object, "apps.open-cluster-management.io/hosting-subscription")
                .map(subscription -> Tool.ACM.through("Subscription", subscription, '/')),
            manifestWork(object),
            mark(object, "hive.openshift.io/machine-pool")
                .map(pool -> Tool.HIVE.through("MachinePool", "", pool)),
            mark(object, "hive.openshift.io/managed").map(any -> Tool.HIVE.unnamed()),
            byInstance,
            writers.stream().sorted().findFirst().map(Tool::unnamed))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** Those of an object's field managers that mark it as owned. */
  static List<String> managersIn(JsonNode object) {
    return Json.list(object, "/metadata/managedFields").stream()
        .map(entry -> Json.text(entry, "/manager"))
        .filter(manager -> Tool.writingAs(manager).isPresent())
        .distinct()
        .toList();
  }

  /** An Application outside Argo CD's own namespace is NAMESPACE_NAME. */
  private static Owner application(String instance) {
    return Tool.ARGO_CD.through("Application", instance, '_');
  }

  private static Optional<Owner> flux(Resource object, String controller, String kind) {
    String group = controller + ".toolkit.fluxcd.io/";
    return mark(object, group + "name")
        .map(name -> Tool.FLUX.through(kind, mark(object, group + "namespace").orElse(""), name));
  }

  /** The work agent names an AppliedManifestWork for the SHA-256 of its hub, and then its work. */
  private static Optional<Owner> manifestWork(Resource object) {
    return Json.list(object.json(), "/metadata/ownerReferences").stream()
        .filter(owner -> Json.text(owner, "/kind").equals("AppliedManifestWork"))
        .map(owner -> Json.text(owner, "/name").replaceFirst("^[0-9a-f]{64}-", ""))
        .map(work -> Tool.ACM.through("ManifestWork", "", work))
        .findFirst();
  }

  private static Optional<String> mark(Resource object, String key) {
    return Optional.ofNullable(object.annotations().get(key))
        .or(() -> Optional.ofNullable(object.labels().get(key)));
  }

  /** Such as "Argo CD owns NodePool clusters/a through the Application shop". */
  public String owns(ObjectRef object) {
    return tool
        + " owns "
        + object.display()
        + (name == null
            ? ""
            : " through the " + kind + " " + (namespace == null ? "" : namespace + "/") + name);
  }
}
