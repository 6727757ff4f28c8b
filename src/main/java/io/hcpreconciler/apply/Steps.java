package io.hcpreconciler.apply;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Shell;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What a remedy's steps amount to. */
public final class Steps {
  private static final Set<String> POOLS = Set.of(Kind.MACHINE_SET.kind(), Kind.NODE_POOL.kind());

  private Steps() {}

  public static List<Step> of(Finding finding) {
    return finding.remedy() == null ? List.of() : finding.remedy().steps();
  }

  /** Whether they would send the same requests. Where a patch was filed does not matter. */
  static boolean same(List<Step> some, List<Step> others) {
    return some.stream()
        .map(Steps::unfiled)
        .toList()
        .equals(others.stream().map(Steps::unfiled).toList());
  }

  public static boolean addMachines(List<Step> steps) {
    return steps.stream().anyMatch(step -> isPool(step.object()));
  }

  static boolean isPool(ObjectRef object) {
    return POOLS.contains(object.kind());
  }

  /** The size that a MachineSet or a NodePool is kept at, or above. */
  public static int size(JsonNode pool) {
    return Json.integer(pool, "/spec/autoScaling/min")
        .orElse(Json.integer(pool, "/spec/replicas").orElse(0));
  }

  static boolean lowers(Step step, Resource target) {
    return step instanceof Step.Patch patch
        && isPool(step.object())
        && Projection.apply(patch.patch(), target.json())
            .filter(after -> size(after) < size(target.json()))
            .isPresent();
  }

  static String describe(Step step) {
    return (step instanceof Step.Evict ? "evict " : "patch ") + step.object().display();
  }

  static String describe(List<Step> steps) {
    return steps.stream().map(Steps::describe).collect(Collectors.joining(", "));
  }

  /** The command that a person would run in our place. */
  static String byHand(Step.Patch step) {
    ObjectRef object = step.object();
    Kind kind = ClusterApi.kindOf(object);
    return "kubectl -n %s patch %s --type=json -p %s%s"
        .formatted(
            Shell.quote(ClusterApi.namespaceOf(object)),
            Shell.quote(kind.plural() + "." + kind.group() + "/" + object.name()),
            Shell.quote(
                PatchOp.toJson(step.patch().stream().filter(op -> !op.op().equals("test")).toList())
                    .toString()),
            object.api() == Api.GUEST ? " # in the guest" : "");
  }

  private static Step unfiled(Step step) {
    return step instanceof Step.Patch patch
        ? new Step.Patch(patch.object(), "", patch.patch())
        : step;
  }
}
