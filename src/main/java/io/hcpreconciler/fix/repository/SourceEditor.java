package io.hcpreconciler.fix.repository;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.source.files.read.Wrapper;
import io.hcpreconciler.support.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Drafts the patches of a report's remedies in a repository, each remedy whole or not at all. */
public final class SourceEditor {
  /**
   * What came of a remedy.
   *
   * @param places where its objects are
   * @param edited the files that it changes; none if they held all of it already
   * @param onlyRemoves whether files that never had the fields would look the same
   */
  public record Result(
      List<String> places, List<String> edited, boolean onlyRemoves, List<String> warnings) {}

  private final Search search;
  private Drafts drafts = new Drafts();

  /** {@code clusters} are all those of the report, since any of them could be a file's. */
  public SourceEditor(
      Repository repository, List<ClusterReport> clusters, Predicate<ClusterReport> isSelected) {
    search = new Search(repository, clusters, isSelected);
  }

  public Drafts drafts() {
    return drafts;
  }

  public Result make(ClusterReport cluster, List<Step.Patch> steps) throws Unfixable {
    Drafts tried = drafts.copy();
    List<String> places = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    boolean onlyRemoves = true;
    for (Step.Patch step : steps) {
      Search.Found found = search.find(cluster, step);
      SourcePatch patch = new SourcePatch(step.patch());
      String field = patch.changes().stream().map(Difference::pointer).findFirst().orElse("");
      String where = found.object().where(field);
      places.add(where);
      onlyRemoves &= patch.onlyRemoves();
      try {
        if (!found.doubt().isEmpty()) {
          throw refusal(found.object(), "", step, found.doubt());
        }
        Declaration object = found.object().after(tried);
        if (patch.isDoneIn(object.json())) {
          continue;
        }
        SourcePatch.Conflict conflict = patch.conflictIn(object.json()).orElse(null);
        if (conflict != null) {
          throw refusal(
              found.object(),
              conflict.pointer(),
              step,
              conflict.describe() + "; plan again once the cluster has what the files say");
        }
        object.change(tried, patch.changes());
        warnings(found, patch, cluster).forEach(warning -> warnings.add(where + ": " + warning));
      } catch (IOException | Uneditable | YamlException e) {
        throw refusal(found.object(), field, step, Failures.describe(e));
      }
    }
    List<String> edited =
        tried.all().entrySet().stream()
            .filter(each -> !each.getValue().equals(drafts.all().get(each.getKey())))
            .map(each -> each.getValue().name())
            .toList();
    drafts = tried;
    return new Result(places, edited, onlyRemoves, warnings);
  }

  private static List<String> warnings(
      Search.Found found, SourcePatch patch, ClusterReport cluster) {
    List<String> warnings = new ArrayList<>();
    Declaration object = found.object();
    if (found.isGuess()) {
      warnings.add(
          "no name says that this is for %s. It is the only such object, and holds what that cluster holds; check that no other cluster is made from it."
              .formatted(cluster.id()));
    }
    for (Declaration.Carrier carrier : object.carriers()) {
      if (carrier.wrapper().selectsClusters() || carrier.wrapper() == Wrapper.TEMPLATE) {
        warnings.add(
            "every cluster that is given the %s %s gets this change."
                .formatted(carrier.wrapper().kind(), carrier.name()));
        break;
      }
    }
    if (patch.changes().stream().anyMatch(change -> change.after().isMissingNode())
        && object.carrier(Wrapper.CONFIGURATION_POLICY).isPresent()) {
      warnings.add(
          "a policy removes a field from the cluster only with complianceType mustonlyhave. Otherwise run apply --ignore-gitops once the policy has changed.");
    }
    return warnings;
  }

  private static Unfixable refusal(Declaration object, String field, Step.Patch step, String why) {
    return new Unfixable(
        object.locate(field).file(),
        step.object().display() + " at " + object.where(field) + ": " + why);
  }
}
