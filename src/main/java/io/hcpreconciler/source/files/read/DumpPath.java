package io.hcpreconciler.source.files.read;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Input;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file's place in the layout of {@code oc adm inspect}, which must-gather and {@code hypershift
 * dump} share.
 *
 * @param root the folder that stands for one API server
 * @param namespace "" under cluster-scoped-resources
 * @param isList whether the file holds every object of its kind there, rather than one
 */
public record DumpPath(String root, String namespace, String group, String plural, boolean isList) {
  private static final String SCOPE = "(.*)/(?:cluster-scoped-resources|namespaces/([^/]+))/";
  private static final String GROUP =
      "(core|apps|batch|policy|autoscaling|[a-z0-9-]+\\.[a-z0-9.-]+)";
  private static final String EXTENSION = "\\.(?:ya?ml|json)";
  private static final Pattern RESOURCE =
      Pattern.compile(SCOPE + GROUP + "/([a-z0-9]+s)(/[^/]+)?" + EXTENSION);
  private static final Pattern POD =
      Pattern.compile("(.*)/namespaces/([^/]+)/pods/([^/]+)/\\3" + EXTENSION);

  /** A Git repository may have such folders too, so only names that oc writes are passed over. */
  private static final Set<String> UNREAD_PLURALS =
      Set.of(
          "secrets",
          "endpoints",
          "persistentvolumes",
          "replicationcontrollers",
          "controllerrevisions",
          "jobs",
          "cronjobs");

  public static Optional<DumpPath> of(String path) {
    Matcher resource = RESOURCE.matcher(path);
    if (resource.matches()) {
      return Optional.of(
          new DumpPath(
              resource.group(1),
              Objects.requireNonNullElse(resource.group(2), ""),
              resource.group(3),
              resource.group(4),
              resource.group(5) == null));
    }
    Matcher pod = POD.matcher(path);
    return pod.matches()
        ? Optional.of(new DumpPath(pod.group(1), pod.group(2), "core", "pods", false))
        : Optional.empty();
  }

  /** Where a dump keeps the objects of a kind: this folder, or a file of this name. */
  public static String location(String root, Kind kind, String namespace) {
    String scope = namespace.isEmpty() ? "cluster-scoped-resources" : "namespaces/" + namespace;
    return String.join("/", root, scope, groupFolder(kind), kind.plural());
  }

  public Optional<Kind> kind() {
    return Arrays.stream(Kind.values())
        .filter(kind -> kind.plural().equals(plural) && groupFolder(kind).equals(group))
        .findFirst();
  }

  /** Most of a dump is of kinds that no rule reads, and the path alone says so. */
  boolean isWorthReading(boolean readsChanges) {
    if (kind().isPresent()) {
      return Input.of(kind().get()).stream()
          .filter(input -> readsChanges || !input.isOnRequest())
          .anyMatch(input -> input.mayBeIn(namespace));
    }
    return group.equals(Kind.HOSTED_CLUSTER.group())
        || !(group.contains(".") || UNREAD_PLURALS.contains(plural));
  }

  private static String groupFolder(Kind kind) {
    return kind.group().isEmpty() ? "core" : kind.group();
  }
}
