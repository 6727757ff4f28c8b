package io.hcpreconciler.source.files.read;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.source.files.check.ManifestCheck;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A folder that a Flux Kustomization or an Argo CD Application applies, and what that changes on
 * the way.
 *
 * @param by such as "the Kustomization shop"
 * @param path from the top of its repository; "" for the top, and if only a template names it
 */
record AppliedFolder(String by, String path, List<Change> changes) {
  /** Which folders a change matters in. */
  enum Reach {
    /** It names one of our kinds, so it matters even if its folder is not among the files. */
    ANY,
    WITH_CLUSTERS,
    WITH_VARIABLES
  }

  /** A field that changes objects after they have left their files. */
  record Change(String field, int line, Reach reach) {}

  private static final List<String> PATCHES =
      List.of("patches", "patchesStrategicMerge", "patchesJson6902");
  private static final List<String> OTHERS = List.of("components", "namePrefix", "nameSuffix");
  private static final Pattern PLAIN_KIND = Pattern.compile("\\w+");

  /** None for an object of any other kind. {@code lines} takes a JSON pointer. */
  static List<AppliedFolder> of(JsonNode json, ToIntFunction<String> lines) {
    String apiVersion = Json.text(json, "/apiVersion");
    List<AppliedFolder> folders = new ArrayList<>();
    if (apiVersion.startsWith("kustomize.toolkit.fluxcd.io/")) {
      folders.add(at(json, "/spec", "/spec", lines));
    } else if (apiVersion.startsWith("argoproj.io/")) {
      String spec = Json.has(json, "/spec/generators") ? "/spec/template/spec" : "/spec";
      List<String> sources = new ArrayList<>(List.of(spec + "/source"));
      for (int i = 0; i < json.at(spec + "/sources").size(); i++) {
        sources.add(spec + "/sources/" + i);
      }
      sources.stream()
          .filter(source -> Json.has(json, source + "/path"))
          .forEach(source -> folders.add(at(json, source, source + "/kustomize", lines)));
    }
    return folders;
  }

  private static AppliedFolder at(
      JsonNode json, String source, String options, ToIntFunction<String> lines) {
    List<Change> changes = new ArrayList<>();
    for (String field : Stream.concat(PATCHES.stream(), OTHERS.stream()).toList()) {
      String at = options + "/" + field;
      JsonNode value = json.at(at);
      if (PATCHES.contains(field) && value.valueStream().anyMatch(AppliedFolder::namesOurKind)) {
        changes.add(new Change(field, lines.applyAsInt(at), Reach.ANY));
      } else if (PATCHES.contains(field)
          ? value.valueStream().anyMatch(AppliedFolder::mayHitAnyKind)
          : !value.isEmpty() || !value.stringValue("").isEmpty()) {
        changes.add(new Change(field, lines.applyAsInt(at), Reach.WITH_CLUSTERS));
      }
    }
    if (!json.at(options + "/postBuild").isEmpty()) {
      changes.add(
          new Change("postBuild", lines.applyAsInt(options + "/postBuild"), Reach.WITH_VARIABLES));
    }
    String path = Json.text(json, source + "/path").replaceAll("^(\\.?/)+|^\\.$|/+$", "");
    return new AppliedFolder(
        "the " + Json.text(json, "/kind") + " " + Json.text(json, "/metadata/name"),
        path.contains("{") ? "" : path,
        changes);
  }

  /** Also in a patch that hands patches on to another Kustomization. */
  private static boolean namesOurKind(JsonNode patch) {
    String kind = Json.text(patch, "/target/kind");
    boolean isForAnother =
        PLAIN_KIND.matcher(kind).matches() && !kind.matches("Kustomization|Application(Set)?");
    return isForAnother
        ? ManifestCheck.AUTHORED.stream().map(Kind::kind).anyMatch(kind::equals)
        : KindMentions.namesAuthored(Json.text(patch, "/patch") + patch);
  }

  /** A target may choose by name or label alone, and its kind may be a regular expression. */
  private static boolean mayHitAnyKind(JsonNode patch) {
    return patch.has("target") && !PLAIN_KIND.matcher(Json.text(patch, "/target/kind")).matches();
  }

  /** The top of the repository is not known, so any folder that ends in the path may be it. */
  boolean is(String folder) {
    return !path.isEmpty() && folder.endsWith("/" + path);
  }

  boolean holds(InputFile file) {
    return path.isEmpty() || file.path().contains("/" + path + "/");
  }
}
