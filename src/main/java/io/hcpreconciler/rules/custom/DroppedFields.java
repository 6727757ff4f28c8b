package io.hcpreconciler.rules.custom;

import io.hcpreconciler.objects.Kind;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Fields that sources drop. A check of one would find it absent everywhere, and so would lie. */
final class DroppedFields {
  private static final Set<String> OF_PODS =
      Set.of(
          "volumes",
          "imagePullSecrets",
          "securityContext",
          "env",
          "envFrom",
          "command",
          "args",
          "workingDir",
          "volumeDevices",
          "livenessProbe",
          "readinessProbe",
          "startupProbe",
          "lifecycle",
          "imagePullPolicy",
          "volumeMounts",
          "terminationMessagePath",
          "terminationMessagePolicy");

  /** A field that is selected, but not from a map whose keys are the user's own. */
  private static final Pattern SELECTED =
      Pattern.compile("(?<![lL]abels|annotations|[sS]elector)\\.\\??(\\w+)");

  private static final Pattern STRING = Pattern.compile("'[^']*'|\"[^\"]*\"");

  private DroppedFields() {}

  static Optional<String> usedIn(String expression, Kind kind) {
    return SELECTED
        .matcher(STRING.matcher(expression).replaceAll("''"))
        .results()
        .map(match -> match.group(1))
        .filter(field -> field.equals("managedFields") || of(kind).contains(field))
        .findFirst();
  }

  static Set<String> of(Kind kind) {
    return switch (kind) {
      case POD, DEPLOYMENT, STATEFUL_SET -> OF_PODS;
      case NODE -> Set.of("images", "volumesAttached", "volumesInUse");
      case CLUSTER_OPERATOR -> Set.of("relatedObjects", "extension");
      case HOSTED_CLUSTER, CLUSTER_VERSION -> Set.of("availableUpdates", "conditionalUpdates");
      default -> Set.of();
    };
  }
}
